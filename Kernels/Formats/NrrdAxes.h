// What each axis of a NRRD file is: space, time or components.
#pragma once

#include "Formats/ArrayFile.h"
#include "Formats/HeaderFields.h"

namespace voxelcut
{

struct NrrdAxes
{
  std::vector<std::int64_t> sizes;
  std::vector<std::size_t> spatial; ///< Which of them run through space.
  bool hasDirections = false;       ///< Whether `space directions` gives any.
};

/// The coordinates of a point in the header's space: 2, 3, or 4 with time.
std::size_t SpaceDimension(const HeaderFields& fields);

/// Gives `header` its size, components and time steps. Throws FileError.
NrrdAxes ReadNrrdAxes(const HeaderFields& fields, ArrayFile& header);

}
