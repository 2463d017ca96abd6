// A volume from a DICOM series.
#pragma once

#include "Formats/Scan.h"

namespace voxelcut
{

/// By the file's first bytes. False if it cannot be read.
bool IsDicom(const std::string& path);

/// Takes a folder, a DICOMDIR, any one slice or a file of several frames. Throws FileError.
std::unique_ptr<Scan> OpenDicom(const std::string& path, const ScanOptions& options);

}
