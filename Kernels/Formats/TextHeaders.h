// The headers of the NRRD and MetaImage files that are written. Both are for compressed samples.
#pragma once

#include "Formats/Scan.h"

namespace voxelcut
{

std::string MakeNrrdHeader(const ScanLayout& layout);

/// `dataFile` is a name beside the header, or LOCAL. The length does not depend on `packedBytes`.
std::string MakeMetaImageHeader(
  const ScanLayout& layout, const std::string& dataFile, std::uint64_t packedBytes);

}
