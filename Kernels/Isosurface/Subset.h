// Takes triangles out of a mesh.
#pragma once

#include "Isosurface/Isosurface.h"

namespace voxelcut
{

/// Keeps the triangles of the cells between a region's samples, and their points. Needs the
/// sources. `scalarBytes` is the size of a scalar.
void KeepCells(Mesh& mesh, const Region& region, std::size_t scalarBytes);

/// Keeps some points, and the triangles whose points they are.
void KeepComponents(Mesh& mesh, const std::vector<bool>& keepPoint, std::size_t scalarBytes = 0);

}
