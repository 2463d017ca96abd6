// The division of a region into bricks of 8 x 8 x 8 cells.
//
// A brick reads 9 samples a side. It owns the cells and the edges that start at the first 8, so
// every point of the surface belongs to one brick. Bricks start at multiples of 8 whatever the
// region, and are numbered with x running fastest.
#pragma once

#include "Core/Portability.h"
#include "Isosurface/Isosurface.h"

namespace voxelcut
{

constexpr int BrickCells = 8;
constexpr int BrickSamples = BrickCells + 1;
constexpr std::uint32_t MaxBricks = std::uint32_t{ 1 } << 30;

/// An inclusive range of sample indices.
struct Interval
{
  int first, last;
};

struct BrickAxis
{
  int size;        ///< Samples in the volume.
  Interval region; ///< From -1 to `size` at the most.
  int start;       ///< The first brick's first sample.
  int bricks;

  VOXELCUT_HD int Start(int brick) const { return start + brick * BrickCells; }

  VOXELCUT_HD bool InVolume(int sample) const { return sample >= 0 && sample < size; }

  /// The brick's samples that are in the region.
  VOXELCUT_HD Interval Samples(int brick) const
  {
    const int first = Start(brick);
    const int last = first + BrickCells;
    return { first > region.first ? first : region.first, last < region.last ? last : region.last };
  }

  /// The brick's samples that are in the region and in the volume.
  VOXELCUT_HD Interval StoredSamples(int brick) const
  {
    const Interval samples = Samples(brick);
    return { samples.first < 0 ? 0 : samples.first, samples.last < size ? samples.last : size - 1 };
  }

  VOXELCUT_HD bool LeavesVolume(int brick) const
  {
    const Interval samples = Samples(brick);
    return samples.first < 0 || samples.last >= size;
  }

  /// Samples(brick) as 9 bits.
  VOXELCUT_HD unsigned SampleMask(int brick) const
  {
    const Interval samples = Samples(brick);
    return (2U << (samples.last - Start(brick))) - (1U << (samples.first - Start(brick)));
  }
};

struct BrickGrid
{
  BrickAxis x, y, z;

  VOXELCUT_HD std::uint32_t Count() const
  {
    return static_cast<std::uint32_t>(x.bricks * y.bricks * z.bricks);
  }

  VOXELCUT_HD std::uint32_t Number(const Int3& brick) const
  {
    return static_cast<std::uint32_t>((brick.z * y.bricks + brick.y) * x.bricks + brick.x);
  }

  VOXELCUT_HD Int3 Brick(std::uint32_t number) const
  {
    const std::uint32_t row = number / static_cast<std::uint32_t>(x.bricks);
    const std::uint32_t layer = row / static_cast<std::uint32_t>(y.bricks);
    return { static_cast<int>(number - row * x.bricks), static_cast<int>(row - layer * y.bricks),
      static_cast<int>(layer) };
  }

  VOXELCUT_HD Int3 Start(const Int3& brick) const
  {
    return { x.Start(brick.x), y.Start(brick.y), z.Start(brick.z) };
  }

  VOXELCUT_HD bool InVolume(const Int3& sample) const
  {
    return x.InVolume(sample.x) && y.InVolume(sample.y) && z.InVolume(sample.z);
  }

  VOXELCUT_HD std::int64_t RowStep() const { return x.size; }
  VOXELCUT_HD std::int64_t SliceStep() const { return RowStep() * y.size; }

  VOXELCUT_HD std::int64_t Offset(const Int3& sample) const
  {
    return sample.x + sample.y * RowStep() + sample.z * SliceStep();
  }

  /// Of the cell that starts at a sample, in a grid of size + 1 cells a side that starts at -1.
  VOXELCUT_HD std::int64_t CellNumber(const Int3& sample) const
  {
    return (std::int64_t{ sample.z + 1 } * (y.size + 1) + sample.y + 1) * (x.size + 1) + sample.x +
      1;
  }
};

/// `firstSample` is where the volume starts in the one whose bricks are used.
inline BrickGrid MakeBrickGrid(
  const std::array<int, 3>& size, const Region& region, const std::array<int, 3>& firstSample = {})
{
  const auto axis = [&](int i) -> BrickAxis
  {
    const int start =
      region.first[i] - (region.first[i] + firstSample[i] + BrickCells) % BrickCells;
    // No edge that starts past the volume is crossed.
    const int lastOwned = std::min(region.last[i], size[i] - 1);
    return { size[i], { region.first[i], region.last[i] }, start,
      (lastOwned - start) / BrickCells + 1 };
  };
  return { axis(0), axis(1), axis(2) };
}

}
