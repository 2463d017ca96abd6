// Takes triangles out of a mesh on the host.
#pragma once

#include "Mesh/Mesh.h"

namespace voxelcut
{

/// Keeps the triangles of the cells between a region's samples, and their points. The mesh
/// must have its Cells.
void KeepCells(Mesh& mesh, const Region& region);

/// Keeps some points, and the triangles whose points they are.
void KeepComponents(Mesh& mesh, const std::vector<bool>& keepPoint);

}
