// The header of NRRD files, attached or detached.
#pragma once

#include "Formats/ArrayFile.h"

namespace voxelcut
{

/// Throws FileError.
ArrayFile ReadNrrdHeader(const std::string& path);

}
