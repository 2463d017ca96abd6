// The passes that improve one isovalue's triangles, for either executor.
//
// Points move one at a time, so each move can be tested against all else. The grid is cut into
// blocks of 2 x 2 x 2 samples in eight colours. Blocks of one colour are too far apart to affect
// each other, and run at once. The order depends on grid coordinates alone, and a change travels
// one block whenever the colour changes along an axis. So a slab or a piece with enough samples
// around it gives the same points.
#pragma once

#include "Isosurface/Improve/Move.h"
#include "Isosurface/Improve/Rewrite.h"
#include "Isosurface/Improve/Team.h"

namespace voxelcut
{

/// More gain little, and would need more samples around a slab.
constexpr int Rounds = 2;
constexpr int BlocksPerColour = 8; // In a brick.

/// Which blocks' turn it is.
struct Turn
{
  int colour;
  bool late; ///< After the first round.
};

/// The points whose edges start in one block of a brick.
class BlockPoints
{
public:
  VOXELCUT_HD BlockPoints(const Surface& surface, std::size_t item, const Turn& turn)
  {
    const ActiveBricks& active = surface.active;
    const std::size_t slot = item / BlocksPerColour;
    const auto corner = [&](int axis)
    { return static_cast<int>(4 * (item >> axis & 1)) + 2 * (turn.colour >> axis & 1); };
    const BrickMask mask(surface.volume.grid, surface.volume.grid.Brick(active.list[slot]));
    const std::uint64_t square = std::uint64_t{ 0x0303 } << (8 * corner(1) + corner(0));
    for (int z = corner(2); z < corner(2) + 2; ++z)
    {
      const LayerEdges edges = mask.CrossedEdges(active.bits[slot], z);
      auto first = static_cast<std::uint32_t>(active.counts[slot].points) +
        active.bits[slot].layers[z].pointsBefore;
      for (int axis = 0; axis < 3; first += PopCount(edges.Along(axis++)))
      {
        for (std::uint64_t left = edges.Along(axis) & square; left != 0; left &= left - 1)
        {
          points_[count_++] = first + PopCount(edges.Along(axis) & BitsBelow(LowestBit(left)));
        }
      }
    }
  }

  VOXELCUT_HD std::uint32_t operator[](int i) const { return points_[i]; }

  /// The first restless one from number `i` on, or -1.
  VOXELCUT_HD int NextRestless(const Surface& surface, int i) const
  {
    while (i < count_ && surface.restless[points_[i]] == 0)
    {
      ++i;
    }
    return i < count_ ? i : -1;
  }

private:
  int count_ = 0;
  std::uint32_t points_[24];
};

/// Goes through a block's points from number `first`.
template <class Team>
VOXELCUT_HD void ImproveBlock(const Surface& surface, std::size_t item, const Turn& turn, int first,
  Workspace& workspace, NearTriangles& near)
{
  const BlockPoints points(surface, item, turn);
  for (int i = points.NextRestless(surface, first); i >= 0; i = points.NextRestless(surface, i + 1))
  {
    Search<Team>(surface, points[i], workspace).Run(&near, turn.late);
  }
}

VOXELCUT_HD void CountCellTriangles(
  const Surface& surface, const CaseTable* table, std::size_t layer)
{
  const std::size_t slot = layer / BrickCells;
  const int z = static_cast<int>(layer % BrickCells);
  const LayerCorners lower = surface.active.bits[slot].layers[z].Corners();
  const LayerCorners upper = surface.active.bits[slot].layers[z + 1].Corners();
  const BrickGrid& grid = surface.volume.grid;
  const std::uint64_t cells =
    BrickMask(grid, grid.Brick(surface.active.list[slot])).CrossedCells(lower, upper, z);
  std::uint16_t* starts = surface.cellStarts + layer * Surface::StartsPerLayer;
  std::uint16_t count = 0;
  for (int bit = 0; bit + 1 < Surface::StartsPerLayer; ++bit)
  {
    starts[bit] = count;
    count += (cells >> bit & 1U) != 0 ? table->counts[CellCase(lower, upper, bit)] : 0;
  }
  surface.layerStarts[layer] = starts[Surface::StartsPerLayer - 1] = count;
}

VOXELCUT_HD void WakePoorTriangle(const Surface& surface, std::uint32_t triangle)
{
  const std::uint32_t ids[3] = { surface.Corner(triangle, 0), surface.Corner(triangle, 1),
    surface.Corner(triangle, 2) };
  const Float3 u = surface.ToWorld(surface.Load(ids[1]).From(surface.Load(ids[0])));
  const Float3 v = surface.ToWorld(surface.Load(ids[2]).From(surface.Load(ids[0])));
  if (RadiiRatio(Length(u), Length(v), Length(u - v)) < GoodRatio)
  {
    for (const std::uint32_t id : ids)
    {
      surface.restless[id] = 1;
    }
  }
}

inline Surface MakeSurface(
  const BrickedVolume& volume, const ActiveBricks& active, const MeshTarget& target)
{
  const auto& [x, y, z] = target.map.toWorld.rows;
  const auto [finest, longest] = std::minmax(
    { std::hypot(x.x, y.x, z.x), std::hypot(x.y, y.y, z.y), std::hypot(x.z, y.z, z.z) });
  const auto scaled = [scale = longest](const Vector3& row) -> Float3
  {
    return { static_cast<float>(row.x / scale), static_cast<float>(row.y / scale),
      static_cast<float>(row.z / scale) };
  };
  return { volume, active, { scaled(x), scaled(y), scaled(z) },
    static_cast<float>(finest / longest),
    static_cast<const char*>(target.triangles) +
      target.first.triangles * (target.wideIds ? 24 : 12),
    target.wideIds ? 8U : 4U, static_cast<std::uint32_t>(target.first.points), target.vertices,
    target.edges, nullptr, nullptr, nullptr };
}

/// `improveColour(surface, turn)` runs ImproveBlock on every block of a colour.
template <class Executor>
void Improve(Executor& executor, const BrickedVolume& volume, const ActiveBricks& active,
  const CaseTable* table, const MeshTarget& target, const Counts& counts,
  const std::function<void(const Surface&, const Turn&)>& improveColour, const Progress& progress)
{
  const std::size_t layers = std::size_t{ active.count } * BrickCells;
  const auto restless = executor.template Scratch<std::uint8_t>(counts.points);
  const auto layerStarts = executor.template Scratch<std::uint32_t>(layers);
  const auto cellStarts =
    executor.template Scratch<std::uint16_t>(layers * Surface::StartsPerLayer);
  Surface surface = MakeSurface(volume, active, target);
  surface.restless = restless.Data();
  surface.layerStarts = layerStarts.Data();
  surface.cellStarts = cellStarts.Data();

  executor.ForEach(
    layers, [=] VOXELCUT_LAMBDA(std::size_t i) { CountCellTriangles(surface, table, i); }, 512);
  executor.ExclusiveScan(surface.layerStarts, layers);
  executor.ForEach(counts.points,
    [=] VOXELCUT_LAMBDA(std::size_t i) {
      surface.restless[i] = static_cast<float>(surface.vertices[i].distance) * Step > Near ? 1 : 0;
    });
  executor.ForEach(counts.triangles,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    { WakePoorTriangle(surface, static_cast<std::uint32_t>(i)); });
  for (int turn = 0; turn < 8 * Rounds; ++turn)
  {
    // One axis changes at a time, and z twice in a round.
    improveColour(surface, { (turn & 4) | ((turn & 3) ^ (turn >> 1 & 1)), turn >= 8 });
    progress.Report(turn + 1, 8 * Rounds);
  }
  RewriteMovedPoints(executor, surface, target, counts.points);
}

}
