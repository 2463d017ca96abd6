// The report on any mesh on the host, from its triangles alone. Its ids and points are valid.
#pragma once

#include "Mesh/Mesh.h"
#include "Mesh/MeshReport.h"

namespace voxelcut
{

/// The connected surfaces, and how they lie in each other.
struct Shells
{
  std::vector<Component> components;
  std::vector<std::uint32_t> ofTriangles;
  Vector3 origin{};
};

Shells FindShells(const Mesh& mesh, const Threads& threads);

/// All but the crossings.
MeshReport ExamineMesh(const Mesh& mesh, const Threads& threads);

/// The pairs of triangles that meet anywhere but in the points and edges that they share.
std::uint64_t CountCrossings(const Mesh& mesh, const Threads& threads);

}
