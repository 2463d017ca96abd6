// Keeps blanked samples out of a surface. They are contoured as NaN, which caps the surface against
// them as against the border. An open surface then loses those caps.
#pragma once

#include "Core/Threads.h"
#include "Mesh/Mesh.h"

namespace voxelcut
{

/// A volume's samples as reals, with NaN for the blanked ones.
struct VisibleCopy
{
  Volume source;
  Volume volume;
  Block storage;
};

/// Throws OutOfMemory if it is over `limit`, unless that is 0.
VisibleCopy CopyVisible(const Volume& volume, std::size_t limit, const Threads& threads);

/// Drops the triangles of the cubes that are blanked, or have a blanked corner. The mesh must have
/// its Cells.
void DropBlankedCubes(Mesh& mesh, const Volume& volume);

/// Has the Sources of caps name the visible sample alone.
void DropBlankedSources(Mesh& mesh, const Volume& volume, const Threads& threads);

}
