// A volume from the pages of one TIFF file, or from a series of files.
#pragma once

#include "Formats/Scan.h"

namespace voxelcut
{

/// Takes a folder, one of its slices, or a file of several slices. In a series, each file is
/// checked against the first when it is read. Throws FileError.
std::unique_ptr<Scan> OpenTiff(const std::string& path, const ScanOptions& options);

}
