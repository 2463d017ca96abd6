// Finds the files that belong with a path, and reads their headers.
#pragma once

#include "Formats/Dicom/Series.h"

namespace voxelcut::dicom
{

/// A folder or a DICOMDIR stands for all files below it, and a slice for those near it. A named
/// file comes first, so that it is taken before a copy of it. Throws FileError.
std::vector<DicomFile> ReadHeaders(const std::string& path, bool& namesASlice);

/// Throws FileError for a file that cannot be read, and that is or may be a slice of this series.
void CheckForBrokenSlices(const std::vector<DicomFile>& files, const Series& series);

}
