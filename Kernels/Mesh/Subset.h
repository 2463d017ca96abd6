// Takes triangles out of a mesh on the host.
#pragma once

#include "Core/Grid.h"
#include "Mesh/Mesh.h"

namespace voxelcut
{

/// Keeps the triangles for whose number `keeps` is true, and their points.
void KeepTriangles(Mesh& mesh, const std::function<bool(std::size_t)>& keeps);

/// The first sample of one of the mesh's Cells. It is -1 along an axis in a cap.
Index3 CellStart(const Mesh& mesh, std::int64_t cell);

/// Keeps some points, and the triangles whose points they are.
void KeepComponents(Mesh& mesh, const std::vector<bool>& keepPoint);

}
