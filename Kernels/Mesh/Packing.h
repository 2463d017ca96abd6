// Packs a mesh's arrays into one block for each side, so that one allocation serves them all.
#pragma once

#include "Mesh/Mesh.h"

namespace voxelcut
{

/// The block that the mesh's counts and attributes need. `device` is a GPU, or OnHost.
std::size_t PackedBytes(const Mesh& mesh, int device);

/// Has the arrays of that side lie in such a block. Those after the triangles lie the same way on
/// both sides, so that one copy can take several.
void Place(Mesh& mesh, Block block, int device);

}
