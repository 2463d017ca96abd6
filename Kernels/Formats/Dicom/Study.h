// Finds the DICOM files that belong with a path, and chooses one of their series.
#pragma once

#include "Formats/Dicom/Stack.h"

namespace voxelcut::dicom
{

/// One series, ready to be read.
struct Study
{
  std::vector<DicomFile> files; ///< All that were looked at. The stack points into them.
  Stack stack;
};

/// A folder or a DICOMDIR stands for all files below it, and any other file for its own series
/// among the files beside it. Throws FileError.
Study OpenStudy(const std::string& path, const ScanOptions& options);

}
