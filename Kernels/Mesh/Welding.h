// Readers of STL files, and many of PLY files, join points by their position. This makes a mesh
// such that doing so changes nothing.
#pragma once

#include "Core/Threads.h"
#include "Mesh/Mesh.h"

namespace voxelcut
{

struct WeldedMesh
{
  Mesh mesh; ///< With points, normals if the source has them, and 64-bit ids.
  std::vector<std::size_t> sourcePoints;
};

/// Stitches the seams between pieces, and parts closed surfaces where they touch, as the caps of
/// two isovalues do: there the one of the higher `levels` moves inwards by a last digit. `levels`
/// is empty, or has one for each point. Returns nothing if `single` precision cannot hold the mesh.
std::optional<WeldedMesh> Weld(
  const Mesh& mesh, const std::vector<double>& levels, bool single, const Threads& threads);

}
