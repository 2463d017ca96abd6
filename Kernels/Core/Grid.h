// Addressing the voxels of a box, and visiting its rows in parallel.
#pragma once

#include "Core/HostMemory.h"
#include "Core/Portability.h"
#include "Core/Threads.h"

#include <cstring>
#include <vector>

namespace voxelcut
{

using Index3 = std::array<int, 3>;
/// Mask(count) and resize(count) leave the voxels unset.
using Mask = PooledVector<std::uint8_t>;

/// Where a voxel lies in a dense array, with x running fastest.
VOXELCUT_HD std::size_t OffsetIn(const Index3& size, int x, int y, int z)
{
  return (static_cast<std::size_t>(z) * size[1] + y) * size[0] + x;
}

VOXELCUT_HD std::size_t OffsetIn(const Index3& size, const Index3& voxel)
{
  return OffsetIn(size, voxel[0], voxel[1], voxel[2]);
}

/// A voxel of the volume, counted from the region's first.
inline Index3 Within(const Region& region, const Index3& voxel)
{
  return { voxel[0] - region.first[0], voxel[1] - region.first[1], voxel[2] - region.first[2] };
}

inline Region Within(const Region& region, const Region& part)
{
  return { Within(region, part.first), Within(region, part.last) };
}

inline bool Contains(const Region& region, const Index3& voxel)
{
  const auto along = [&](int axis)
  { return voxel[axis] >= region.first[axis] && voxel[axis] <= region.last[axis]; };
  return along(0) && along(1) && along(2);
}

VOXELCUT_HD bool HasRow(const Region& region, int y, int z)
{
  return y >= region.first[1] && y <= region.last[1] && z >= region.first[2] && z <= region.last[2];
}

inline Region Joined(Region region, const Region& other)
{
  for (int axis = 0; axis < 3; ++axis)
  {
    region.first[axis] = std::min(region.first[axis], other.first[axis]);
    region.last[axis] = std::max(region.last[axis], other.last[axis]);
  }
  return region;
}

/// It is empty if they do not meet.
inline Region Shared(Region region, const Region& other)
{
  for (int axis = 0; axis < 3; ++axis)
  {
    region.first[axis] = std::max(region.first[axis], other.first[axis]);
    region.last[axis] = std::min(region.last[axis], other.last[axis]);
  }
  return region;
}

inline bool IsEmpty(const Region& region)
{
  const Index3 size = region.Size();
  return *std::min_element(size.begin(), size.end()) < 1;
}

/// The region, grown by `margins` on both sides, as far as the volume goes.
inline Region Grown(Region region, const Index3& margins, const Index3& volumeSize)
{
  for (int axis = 0; axis < 3; ++axis)
  {
    region.first[axis] = std::max(region.first[axis] - margins[axis], 0);
    region.last[axis] = std::min(region.last[axis] + margins[axis], volumeSize[axis] - 1);
  }
  return region;
}

/// Calls visit(y, z) for every row.
template <class Visit>
void ForRows(
  const Threads& threads, const Index3& size, const Visit& visit, const Progress& progress = {})
{
  threads.ForEach(
    static_cast<std::size_t>(size[1]) * size[2], 1 + 16384 / size[0],
    [&](std::size_t row)
    { visit(static_cast<int>(row % size[1]), static_cast<int>(row / size[1])); },
    progress);
}

/// Calls visit(voxel) for every voxel, in the order they are stored, on this thread.
template <class Visit>
void ForVoxels(const Region& region, const Visit& visit)
{
  for (int z = region.first[2]; z <= region.last[2]; ++z)
  {
    for (int y = region.first[1]; y <= region.last[1]; ++y)
    {
      for (int x = region.first[0]; x <= region.last[0]; ++x)
      {
        visit(Index3{ x, y, z });
      }
    }
  }
}

/// Calls visit(voxel) with the first voxel of each row, on this thread.
template <class Visit>
void ForRowStarts(Region region, const Visit& visit)
{
  region.last[0] = std::min(region.first[0], region.last[0]);
  ForVoxels(region, visit);
}

/// These two do the same on several threads, in no order.
template <class Visit>
void ForRowStarts(const Threads& threads, const Region& region, const Visit& visit)
{
  if (!IsEmpty(region))
  {
    ForRows(threads, region.Size(),
      [&](int y, int z) {
        visit(Index3{ region.first[0], region.first[1] + y, region.first[2] + z });
      });
  }
}

template <class Visit>
void ForVoxels(const Threads& threads, const Region& region, const Visit& visit)
{
  ForRowStarts(threads, region,
    [&](const Index3& first) {
      ForVoxels({ first, { region.last[0], first[1], first[2] } }, visit);
    });
}

/// The first x after this one whose sample has other bits, or `width`.
template <class T>
int EndOfRun(const T* row, int x, int width)
{
  constexpr int PerWord = 8 / sizeof(T);
  const auto differences = [&](int at)
  {
    std::uint64_t words[2];
    std::memcpy(words, row + at, 8);
    std::memcpy(words + 1, row + at + 1, 8);
    return words[0] ^ words[1];
  };
  while (x + 4 * PerWord < width &&
    (differences(x) | differences(x + PerWord) | differences(x + 2 * PerWord) |
      differences(x + 3 * PerWord)) == 0)
  {
    x += 4 * PerWord;
  }
  for (; x + PerWord < width; x += PerWord)
  {
    if (const std::uint64_t bits = differences(x); bits != 0)
    {
      return x + 1 + LowestBit(bits) / (64 / PerWord);
    }
  }
  while (x + 1 < width && row[x] == row[x + 1])
  {
    ++x;
  }
  return x + 1;
}

inline Region AllOf(const Index3& size)
{
  return { {}, { size[0] - 1, size[1] - 1, size[2] - 1 } };
}

/// Copies the voxels that two dense arrays of `voxelBytes` a voxel have in common.
inline void CopyShared(const void* from, const Region& fromRegion, void* to, const Region& toRegion,
  std::size_t voxelBytes)
{
  Region rows = Shared(fromRegion, toRegion);
  if (IsEmpty(rows))
  {
    return;
  }
  const std::size_t rowBytes = rows.Size()[0] * voxelBytes;
  rows.last[0] = rows.first[0];
  ForVoxels(rows,
    [&](const Index3& first)
    {
      const auto at = [&](const Region& region)
      { return OffsetIn(region.Size(), Within(region, first)) * voxelBytes; };
      std::memcpy(static_cast<char*>(to) + at(toRegion),
        static_cast<const char*>(from) + at(fromRegion), rowBytes);
    });
}

inline std::string SizeText(const Index3& size)
{
  return Message(size[0], " x ", size[1], " x ", size[2]);
}

/// `count` positions spread evenly over `length`, the same seen from either end so that mirroring a
/// volume changes nothing. There are fewer if the length is smaller; `count` must be even.
inline std::vector<int> EvenPositions(int length, int count)
{
  count = std::min(count, length);
  std::vector<int> positions(count);
  for (int i = 0; i < (count + 1) / 2; ++i)
  {
    positions[i] = static_cast<int>((2 * i + 1) * std::int64_t{ length } / (2 * count));
    positions[count - 1 - i] = length - 1 - positions[i];
  }
  return positions;
}

/// Calls work(plane, forVoxels) in parallel for the planes of a lattice of EvenPositions.
/// forVoxels(visit) calls visit(voxel) for that plane's voxels.
template <class Work>
void ForEvenPlanes(const Threads& threads, const Index3& size, int perAxis, const Work& work)
{
  const std::vector<int> xs = EvenPositions(size[0], perAxis);
  const std::vector<int> ys = EvenPositions(size[1], perAxis);
  const std::vector<int> zs = EvenPositions(size[2], perAxis);
  threads.ForEach(zs.size(), 2,
    [&](std::size_t plane)
    {
      work(plane,
        [&](const auto& visit)
        {
          for (const int y : ys)
          {
            for (const int x : xs)
            {
              visit(Index3{ x, y, zs[plane] });
            }
          }
        });
    });
}

/// What valueAt(voxel) gives on that lattice, in the order of the voxels.
template <class ValueAt>
auto OnEvenLattice(const Threads& threads, const Index3& size, int perAxis, const ValueAt& valueAt)
{
  const auto along = [&](int axis) { return std::min(size[axis], perAxis); };
  std::vector<decltype(valueAt(size))> values(VoxelCount({ along(0), along(1), along(2) }));
  ForEvenPlanes(threads, size, perAxis,
    [&](std::size_t plane, const auto& forVoxels)
    {
      auto* next = &values[plane * along(0) * along(1)];
      forVoxels([&](const Index3& voxel) { *next++ = valueAt(voxel); });
    });
  return values;
}

}
