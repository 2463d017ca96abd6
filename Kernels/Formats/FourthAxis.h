// Gives a scan's components or time steps another role.
#pragma once

#include "Formats/Scan.h"

namespace voxelcut
{

/// For a scan of one time step.
std::unique_ptr<Scan> WithComponentsAsTimes(std::unique_ptr<Scan> scan);

/// Makes slices of the time steps of a single slice, or else of its components. A scan that has
/// slices is returned as it is.
std::unique_ptr<Scan> WithFourthAxisAsSlices(std::unique_ptr<Scan> scan);

/// Each file is one time step. A file that is unlike the first is refused when it is read.
std::unique_ptr<Scan> WithFilesAsTimes(
  std::unique_ptr<Scan> first, std::vector<std::string> paths, const ScanOptions& options);

}
