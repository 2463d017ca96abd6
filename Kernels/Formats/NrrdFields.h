// Splits the text of a NRRD header into fields.
#pragma once

#include "Formats/HeaderFields.h"

namespace voxelcut
{

/// The fields have this one if 3D Slicer has marked an axis as that of a sequence's frames.
constexpr const char* SequenceMark = "sequence";

/// Throws FileError, also for a field that NRRD does not have.
HeaderFields ReadNrrdFields(const std::string& path);

}
