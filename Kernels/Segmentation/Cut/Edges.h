// Passes over a tile's edges that need both of their ends. Each takes the voxels from `begin` up to
// `end`, `Width` at a time: 1, or a whole row.
#pragma once

#include "Segmentation/Cut/FlowGraph.h"

namespace voxelcut
{

/// The residuals that lead back to some voxels from their neighbours in one direction.
class BackResiduals
{
public:
  VOXELCUT_HD BackResiduals(const FlowGraph& graph, int tile, int direction)
    : direction_(direction)
    , within_(graph.Residual(tile, direction ^ 1))
  {
    const int other = graph.NeighbourTile(tile, direction);
    across_ = other < 0 ? nullptr : graph.Residual(other, direction ^ 1);
  }

  /// 0 past the grid.
  template <int Width>
  VOXELCUT_HD void Read(int first, std::uint16_t* residuals) const
  {
    const bool alongRow = Width > 1 && direction_ < 2;
    const std::uint16_t* owner = !alongRow && LeavesTile(first, direction_) ? across_ : within_;
    const int from =
      alongRow ? first + (direction_ == 0 ? 1 : -1) : NeighbourVoxel(first, direction_);
    for (int i = 0; i < Width; ++i)
    {
      const bool leaves = alongRow && i == (direction_ == 0 ? Width - 1 : 0);
      if (leaves)
      {
        residuals[i] = across_ != nullptr ? across_[first + Width - 1 - i] : 0;
      }
      else
      {
        residuals[i] = owner != nullptr ? owner[from + i] : 0;
      }
    }
  }

private:
  int direction_;
  const std::uint16_t* within_;
  const std::uint16_t* across_;
};

/// Turns terminals into excess, by taking away the flow that leaves each voxel.
template <int Width>
VOXELCUT_HD void SubtractOutflow(const FlowGraph& graph, int tile, int begin, int end)
{
  std::int32_t* excess = graph.excess + FlowGraph::First(tile);
  VOXELCUT_UNROLL
  for (int direction = 0; direction < Directions; ++direction)
  {
    const BackResiduals residuals(graph, tile, direction);
    const std::uint16_t* out = graph.Residual(tile, direction);
    for (int first = begin; first < end; first += Width)
    {
      std::uint16_t back[Width];
      residuals.Read<Width>(first, back);
      for (int i = 0; i < Width; ++i)
      {
        excess[first + i] -= (back[i] - out[first + i]) / 2;
      }
    }
  }
}

/// Copies the links that were given, along +x, +y and +z, to their opposite directions.
template <int Width>
VOXELCUT_HD void MirrorLinks(const FlowGraph& graph, int tile, int begin, int end)
{
  VOXELCUT_UNROLL
  for (int direction = 1; direction < Directions; direction += 2)
  {
    const BackResiduals links(graph, tile, direction);
    std::uint16_t* mirrored = graph.Residual(tile, direction);
    for (int first = begin; first < end; first += Width)
    {
      std::uint16_t back[Width];
      links.Read<Width>(first, back);
      for (int i = 0; i < Width; ++i)
      {
        mirrored[first + i] = back[i];
      }
    }
  }
}

}
