// Reads the header of a MetaImage (.mha, .mhd).
#pragma once

#include "Formats/ArrayFile.h"

namespace voxelcut
{

/// Throws FileError.
ArrayFile ReadMetaImageHeader(const std::string& path);

}
