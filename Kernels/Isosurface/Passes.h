// The passes over a volume's bricks. Each has one file per back end.
#pragma once

#include "Isosurface/BrickBits.h"
#include "Isosurface/CaseTable.h"
#include "Isosurface/Improve/Vertex.h"
#include "Isosurface/Span.h"

#include <algorithm>

namespace voxelcut
{

class CpuExecutor;
class CudaExecutor;
class HostVectorRanges;

/// Samples where an executor can read them, side by side.
struct BrickedVolume
{
  const void* samples;
  ScalarType type;
  BrickGrid grid;
};

/// The bricks that straddle one isovalue, and what is known of each. A slot is a place in `list`.
struct ActiveBricks
{
  static constexpr std::uint32_t Absent = 0xffffffff;

  double isovalue;
  std::uint32_t count;
  const std::uint32_t* list;        ///< Brick numbers, ascending.
  const std::uint32_t* marks;       ///< One bit per brick of the grid.
  const std::uint32_t* marksBefore; ///< Per word of `marks`.
  BrickBits* bits;                  ///< Per slot.
  Counts* counts; ///< Per slot: its own after Classify, those before it after the scan.

  VOXELCUT_HD std::uint32_t SlotOf(std::uint32_t brick) const
  {
    const std::uint32_t word = marks[brick / 32];
    const int bit = static_cast<int>(brick % 32);
    return (word >> bit & 1U) != 0 ? marksBefore[brick / 32] + PopCount(word & BitsBelow(bit))
                                   : Absent;
  }
};

/// Where the surface of one isovalue goes. The arrays are those of Mesh.
struct MeshTarget
{
  WorldMap map;
  Counts first; ///< The points and triangles of earlier isovalues.
  bool doublePoints;
  bool wideIds;
  void* points;
  float* normals;
  float* gradients;
  PointSource* pointSources;
  void* triangles;
  std::int64_t* triangleCells;
  std::int64_t* pointEdges;
  /// For ImproveTriangles, or null. They count from this isovalue's first point.
  Vertex* vertices = nullptr;
  HomeEdge* edges = nullptr;
  HostVectorRanges* ranges = nullptr; ///< For the CPU's EmitPoints to report to, or null.
};

/// Finds the span of every brick.
void MeasureSpans(CpuExecutor&, const BrickedVolume&, Span* spans, const Progress&);
void MeasureSpans(CudaExecutor&, const BrickedVolume&, Span* spans, const Progress&);

/// Fills the bits and counts of the active bricks.
void Classify(
  CpuExecutor&, const BrickedVolume&, const ActiveBricks&, const CaseTable*, const Progress&);
void Classify(
  CudaExecutor&, const BrickedVolume&, const ActiveBricks&, const CaseTable*, const Progress&);

void EmitPoints(
  CpuExecutor&, const BrickedVolume&, const ActiveBricks&, const MeshTarget&, const Progress&);
void EmitPoints(
  CudaExecutor&, const BrickedVolume&, const ActiveBricks&, const MeshTarget&, const Progress&);

void EmitTriangles(CpuExecutor&, const BrickGrid&, const ActiveBricks&, const CaseTable*,
  const MeshTarget&, const Progress&);
void EmitTriangles(CudaExecutor&, const BrickGrid&, const ActiveBricks&, const CaseTable*,
  const MeshTarget&, const Progress&);

/// Moves the points that EmitPoints started. `counts` are this isovalue's.
void ImproveTriangles(CpuExecutor&, const BrickedVolume&, const ActiveBricks&, const CaseTable*,
  const MeshTarget&, const Counts& counts, const Progress&);
void ImproveTriangles(CudaExecutor&, const BrickedVolume&, const ActiveBricks&, const CaseTable*,
  const MeshTarget&, const Counts& counts, const Progress&);

/// The CPU passes' task size. A small surface is shared out finely, and a tiny one not at all.
inline std::size_t BricksPerTask(const ActiveBricks& active)
{
  return active.count <= 16 ? 16 : std::clamp<std::size_t>(active.count / 32, 3, 16);
}

/// The CUDA passes give each brick a warp, and each block this many.
constexpr unsigned BricksPerBlock = 4;

}
