// One tile of a FlowGraph while a thread works on it.
#pragma once

#include "Segmentation/Cut/FlowGraph.h"

#include <cstring>

namespace voxelcut
{

struct CpuTile
{
  CpuTile(const FlowGraph& flowGraph, int tileNumber)
    : graph(flowGraph)
    , number(tileNumber)
    , excess(graph.excess + FlowGraph::First(number))
  {
    for (int row = 0; row < TileVoxels; row += TileSide)
    {
      std::memcpy(heights + HaloPlace(row), StoredHeights(number) + row, RowBytes);
    }
    VOXELCUT_UNROLL
    for (int direction = 0; direction < Directions; ++direction)
    {
      residuals[direction] = graph.Residual(number, direction);
      const int other = neighbours[direction] = graph.NeighbourTile(number, direction);
      for (int i = 0; i < TileSide * TileSide; ++i)
      {
        const int voxel = FaceVoxel(direction, i);
        heights[HaloPlace(voxel) + HaloStep(direction)] =
          other < 0 ? Unreached : StoredHeights(other)[NeighbourVoxel(voxel, direction)];
      }
    }
  }

  std::int32_t* StoredHeights(int tile) const { return graph.height + FlowGraph::First(tile); }

  void StoreHeights() const
  {
    for (int row = 0; row < TileVoxels; row += TileSide)
    {
      std::memcpy(StoredHeights(number) + row, heights + HaloPlace(row), RowBytes);
    }
  }

  static constexpr std::size_t RowBytes = TileSide * sizeof(std::int32_t);

  const FlowGraph& graph;
  int number;
  std::int32_t* excess;
  std::uint16_t* residuals[Directions];
  int neighbours[Directions];
  std::int32_t heights[HaloVoxels];
};

/// Lowers the tile's heights as far as its halo allows, and queues the neighbours that this helps.
void SearchTile(const FlowGraph& graph, int tile, int step, Search search, std::int32_t ceiling);

/// Pushes the tile's excess on, and queues the tiles that then have some to push.
void DischargeTile(const FlowGraph& graph, int number, int step, std::int32_t ceiling);

}
