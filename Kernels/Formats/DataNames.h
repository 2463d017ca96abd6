// The data files that a NRRD or MetaImage header names: one, a list, or a numbered pattern.
#pragma once

#include "Formats/HeaderFields.h"

namespace voxelcut
{

/// Whether the names follow this value of the field, one to a line.
bool StartsListOfFiles(const std::string& value);

/// Paths beside the header. `sizes` are those of the stored axes, fastest first. Throws FileError
/// unless each file has an equal share of the slowest axes.
std::vector<std::string> DataPaths(
  const HeaderFields& fields, const std::string& name, const std::vector<std::int64_t>& sizes);

}
