// The header of NRRD files, attached or detached.
#pragma once

#include "Formats/ArrayFile.h"

namespace voxelcut
{

/// Throws FileError, also if the header claims more than its file can hold.
ArrayFile ReadNrrdHeader(const std::string& path);

}
