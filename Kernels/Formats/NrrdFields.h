// Splits the text of a NRRD header into fields.
#pragma once

#include "Formats/HeaderFields.h"

namespace voxelcut
{

/// Throws FileError, also for a field that NRRD does not have.
HeaderFields ReadNrrdFields(const std::string& path);

}
