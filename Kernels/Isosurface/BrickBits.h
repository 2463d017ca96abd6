// Which of a brick's samples are inside, and the crossed edges and cells that follow from it.
//
// A 64-bit mask covers one 8 x 8 layer of a brick, with bit 8 * y + x for position (x, y).
#pragma once

#include "Isosurface/BrickGrid.h"

namespace voxelcut
{

constexpr std::uint64_t EveryRow = 0x0101010101010101;

/// For each position of a layer, whether the sample there, and those next to it, are inside.
struct LayerCorners
{
  std::uint64_t here, nextX, nextY, nextXY;

  /// The low half of the case of the cell at `bit`, or the high half of the one below.
  VOXELCUT_HD unsigned Square(int bit) const
  {
    return static_cast<unsigned>((here >> bit & 1U) | (nextX >> bit & 1U) << 1 |
      (nextY >> bit & 1U) << 2 | (nextXY >> bit & 1U) << 3);
  }
};

/// The 9 x 9 samples of one layer.
struct alignas(16) LayerBits
{
  std::uint64_t core;
  std::uint32_t rim;          ///< Bits 0 to 7 are the column x = 8, and bits 8 to 16 the row y = 8.
  std::uint32_t pointsBefore; ///< The brick's points in lower layers.

  VOXELCUT_HD LayerCorners Corners() const
  {
    const std::uint64_t nextX = (core >> 1 & 0x7f * EveryRow) | SpreadBits(rim);
    const std::uint64_t lastRow = rim >> 8;
    return { core, nextX, core >> 8 | lastRow << 56, nextX >> 8 | lastRow >> 1 << 56 };
  }
};

struct BrickBits
{
  LayerBits layers[BrickSamples];
};

VOXELCUT_HD unsigned CellCase(const LayerCorners& lower, const LayerCorners& upper, int bit)
{
  return lower.Square(bit) | upper.Square(bit) << 4;
}

/// The crossed edges that start in one layer. Points are numbered by brick, layer, axis and bit.
struct LayerEdges
{
  std::uint64_t x, y, z;

  VOXELCUT_HD std::uint64_t Along(int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  VOXELCUT_HD int Count() const { return PopCount(x) + PopCount(y) + PopCount(z); }
};

/// Limits a brick's edges and cells to those within the region.
class BrickMask
{
public:
  VOXELCUT_HD BrickMask(const BrickGrid& grid, const Int3& brick)
    : zSamples_(grid.z.SampleMask(brick.z))
  {
    const unsigned x = grid.x.SampleMask(brick.x);
    const unsigned y = grid.y.SampleMask(brick.y);
    samples_ = ((x & 0xffU) * EveryRow) & ((SpreadBits(y) >> 7) * 0xff);
    xEdges_ = samples_ & ((x >> 1) * EveryRow);
    yEdges_ = samples_ & ((SpreadBits(y >> 1) >> 7) * 0xff);
  }

  /// `z` is from 0 to 7.
  VOXELCUT_HD LayerEdges CrossedEdges(const BrickBits& bits, int z) const
  {
    const LayerCorners layer = bits.layers[z].Corners();
    const std::uint64_t flat = HasSamples(z) ? ~std::uint64_t{} : 0;
    const std::uint64_t upward = HasCells(z) ? samples_ : 0;
    return { (layer.here ^ layer.nextX) & xEdges_ & flat,
      (layer.here ^ layer.nextY) & yEdges_ & flat,
      (layer.here ^ bits.layers[z + 1].core) & upward };
  }

  /// The cells between layers z and z + 1 that have corners on both sides.
  VOXELCUT_HD std::uint64_t CrossedCells(
    const LayerCorners& lower, const LayerCorners& upper, int z) const
  {
    const std::uint64_t any = lower.here | lower.nextX | lower.nextY | lower.nextXY | upper.here |
      upper.nextX | upper.nextY | upper.nextXY;
    const std::uint64_t all = lower.here & lower.nextX & lower.nextY & lower.nextXY & upper.here &
      upper.nextX & upper.nextY & upper.nextXY;
    return HasCells(z) ? any & ~all & xEdges_ & yEdges_ : 0;
  }

private:
  VOXELCUT_HD bool HasSamples(int z) const { return (zSamples_ >> z & 1U) != 0; }
  VOXELCUT_HD bool HasCells(int z) const { return (zSamples_ >> z & 3U) == 3; }

  unsigned zSamples_;
  std::uint64_t samples_ = 0;
  std::uint64_t xEdges_ = 0;
  std::uint64_t yEdges_ = 0;
};

/// The sample at a bit of layer `z`, in the brick whose first sample is `start`.
VOXELCUT_HD Int3 SampleAt(const Int3& start, int z, int bit)
{
  return { start.x + (bit & 7), start.y + (bit >> 3), start.z + z };
}

}
