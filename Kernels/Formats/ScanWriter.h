// Saves a volume so that other programs place it where it lay.
#pragma once

#include "Formats/Scan.h"

namespace voxelcut
{

/// Writes NRRD (.nrrd), NIfTI (.nii, .nii.gz), MetaImage (.mha, .mhd) or a TIFF stack (.tif,
/// .tiff), by the path's ending. `provenance` is that of the scan on which the volume lies. NRRD
/// keeps the labels' `names`, by component, as 3D Slicer does. Throws FileError or InvalidInput,
/// and then leaves any old file as it was.
void WriteScan(const std::string& path, const Volume& volume, const Geometry& geometry,
  const Provenance& provenance = {}, const Progress& progress = {},
  const std::map<int, LabelTable>& names = {});

/// The path, and for a detached header its data file.
std::vector<std::string> FilesWrittenFor(const std::string& path);

}
