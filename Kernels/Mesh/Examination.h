// The report on any mesh on the host, from its triangles alone. Its ids and points are valid.
#pragma once

#include "Mesh/Mesh.h"
#include "Mesh/MeshReport.h"

namespace voxelcut
{

/// The connected surfaces.
struct Shells
{
  std::vector<Component> components;
  std::vector<std::uint32_t> ofTriangles;
  Vector3 origin{};
};

/// Each by itself.
Shells MeasureShells(const Mesh& mesh, const Threads& threads);

/// Also how they lie in each other, which takes a tree over all triangles.
Shells FindShells(const Mesh& mesh, const Threads& threads);

/// All but the crossings.
MeshReport ExamineMesh(const Mesh& mesh, const Threads& threads);

/// The pairs of triangles that meet anywhere but in the points and edges that they share.
std::uint64_t CountCrossings(const Mesh& mesh, const Threads& threads);

}
