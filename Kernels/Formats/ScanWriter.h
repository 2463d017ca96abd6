// Saves a volume so that other programs place it where it lay.
#pragma once

#include "Formats/Scan.h"

namespace voxelcut
{

/// Writes NRRD (.nrrd), NIfTI (.nii, .nii.gz) or a TIFF stack (.tif, .tiff), by the path's ending.
/// TIFF keeps the spacing alone. `values` has one time step, with the components side by side.
/// Throws FileError or InvalidInput, and then leaves any old file as it was.
void WriteScan(const std::string& path, const ScanLayout& layout, const void* values,
  const Threads& threads, const Progress& progress = {});

/// The same for all components of a volume. The note says what the format could not keep.
Note WriteScan(const std::string& path, const Volume& volume, const Geometry& geometry,
  const Progress& progress);

}
