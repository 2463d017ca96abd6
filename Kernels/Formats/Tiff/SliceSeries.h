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

/// The one series of TIFF files in a folder that has some, or the series that a file belongs to.
/// Throws FileError for a gap, a number that occurs twice, and a folder with several series.
SliceSeries FindSeries(const std::string& path);

}
