// Finds the lightest valid way of joining the walls in a cell.
#pragma once

#include "LabelSurfaces/Cases/Junction.h"

namespace voxelcut::labels
{

/// The two strands of an upper face never share a point. Otherwise they could at both their ends,
/// and would be one edge with four walls.
Junction BestJunction(const CellPattern& pattern);

}
