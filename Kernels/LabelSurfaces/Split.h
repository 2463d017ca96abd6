// Takes each label's own closed surface out of the mesh of shared walls.
#pragma once

#include "LabelSurfaces/Palette.h"
#include "Mesh/Mesh.h"

namespace voxelcut
{

/// Calls take(number of the label, its surface) on several threads. The surface faces outward, and
/// has the normals, colours and offsets that the whole has. The whole has its sides, on the host.
void SplitByLabel(const Mesh& whole, const std::vector<Label>& labels, const Threads& threads,
  const std::function<void(std::size_t, Mesh)>& take);

/// The walls against the background.
Mesh OuterSurface(const Mesh& whole);

}
