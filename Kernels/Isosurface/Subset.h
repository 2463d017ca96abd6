// Takes triangles out of a mesh.
#pragma once

#include "Isosurface/Isosurface.h"

namespace voxelcut
{

/// Moves what is kept to the front of each array, in its order. `keepPoint` and `keepTriangle` have
/// an entry for each, and a kept triangle's points must be kept. `scalarBytes` is the size of a
/// scalar.
void KeepOnly(Mesh& mesh, const std::vector<bool>& keepPoint, const std::vector<bool>& keepTriangle,
  std::size_t scalarBytes = 0);

/// Keeps the triangles of the cells between a region's samples, and their points. Needs the
/// sources.
void KeepCells(Mesh& mesh, const Region& region, std::size_t scalarBytes);

/// Keeps some points, and the triangles whose points they are.
void KeepComponents(Mesh& mesh, const std::vector<bool>& keepPoint, std::size_t scalarBytes = 0);

}
