// The last steps of an isosurface: its points, the rest of its arrays, its ranges, and its way to
// where the request wants it. They differ by back end, because a GPU overlaps them with a download.
#pragma once

#include "Isosurface/MeshLayout.h"

namespace voxelcut
{

/// Writes the points of all isovalues. It is given what it should report them to, or null.
using PointPass = std::function<void(HostVectorRanges*)>;

/// The mesh lies in the executor's memory, and its triangles are under way.
void Deliver(
  CpuExecutor&, const IsosurfaceRequest&, const MeshLayout&, const PointPass&, StageClock&, Mesh&);
void Deliver(
  CudaExecutor&, const IsosurfaceRequest&, const MeshLayout&, const PointPass&, StageClock&, Mesh&);

}
