// Lists the series among DICOM files, and chooses one.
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

/// Takes a folder, a DICOMDIR or a slice. Throws FileError.
Study OpenStudy(const std::string& path, const ScanOptions& options);

}
