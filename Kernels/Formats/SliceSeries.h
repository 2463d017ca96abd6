// Finds, by their names, the slices that form a stack, and their order.
#pragma once

#include "Core/Note.h"

#include <string>
#include <vector>

namespace voxelcut
{

struct SliceSeries
{
  std::vector<std::string> paths;
  std::vector<Note> notes;
};

bool IsTiffName(const std::string& path);

/// The one series of TIFF files in a folder, or the series that a file belongs to. Throws FileError
/// for a gap, a number that occurs twice, and a folder with no series or several.
SliceSeries FindSeries(const std::string& path);

/// Throws FileError, with the name of a converter, for a DICOM file.
void RefuseDicom(const std::string& path);

}
