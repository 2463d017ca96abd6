#include "Core/CpuExecutor.h"
#include "Isosurface/Passes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Isosurface/CpuClassify.cxx"
#include <hwy/foreach_target.h>

#include "Isosurface/CpuBits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxelcut::HWY_NAMESPACE
{

/// The most samples that RowBits reads.
constexpr int RowReach = 16;

/// Bit x says whether row[x] is inside, for the first BrickSamples at least.
template <class T>
HWY_INLINE unsigned RowBits(const T* row, T least)
{
  const hn::CappedTag<T, RowReach> tag;
  const auto limit = hn::Set(tag, least);
  unsigned bits = 0;
  for (std::size_t x = 0; x < BrickSamples; x += hn::Lanes(tag))
  {
    const auto values = hn::LoadU(tag, row + x);
    std::uint8_t bytes[8] = {};
    if constexpr (std::is_floating_point_v<T>)
    {
      hn::StoreMaskBits(tag, hn::Ge(values, limit), bytes);
    }
    else
    {
      hn::StoreMaskBits(tag, hn::Not(hn::Lt(values, limit)), bytes);
    }
    bits |= (bytes[0] | static_cast<unsigned>(bytes[1]) << 8) << x;
  }
  return bits;
}

/// The usual case, in which all samples of the brick are stored.
template <class T>
HWY_INLINE void ReadWholeBrick(const T* first, const BrickGrid& grid, T least, BrickBits& bits)
{
  for (int z = 0; z < BrickSamples; ++z)
  {
    // Each row takes 16 bits, whose two bytes are then told apart for all rows at once.
    const T* row = first + z * grid.SliceStep();
    std::uint64_t evenRows = 0;
    std::uint64_t oddRows = 0;
    for (int y = 0; y < BrickCells; y += 2, row += 2 * grid.RowStep())
    {
      evenRows |= std::uint64_t{ RowBits(row, least) } << 8 * y;
      oddRows |= std::uint64_t{ RowBits(row + grid.RowStep(), least) } << 8 * y;
    }
    constexpr std::uint64_t LowBytes = 0x00ff00ff00ff00ff;
    const std::uint64_t ninths = ((evenRows >> 8 & LowBytes) | (oddRows & ~LowBytes)) & EveryRow;
    const auto column = static_cast<std::uint32_t>(ninths * 0x0102040810204080 >> 56);
    bits.layers[z] = { (evenRows & LowBytes) | (oddRows & LowBytes) << 8,
      column | (RowBits(row, least) & 0x1ffU) << 8, 0 };
  }
}

template <class T>
HWY_INLINE void ReadBrick(const T* samples, const BrickGrid& grid, const Int3& brick,
  const Threshold<T>& threshold, BrickBits& bits)
{
  const Int3 start = grid.Start(brick);
  const Interval xs = grid.x.StoredSamples(brick.x);
  const Interval ys = grid.y.StoredSamples(brick.y);
  const Interval zs = grid.z.StoredSamples(brick.z);
  const int width = xs.last - xs.first + 1;
  const bool nearEnd =
    grid.Offset({ xs.first, ys.last, zs.last }) + RowReach > grid.SliceStep() * grid.z.size;
  if (!nearEnd && width + ys.last - ys.first + zs.last - zs.first == 3 * BrickCells + 1)
  {
    ReadWholeBrick(samples + grid.Offset(start), grid, threshold.least, bits);
    return;
  }
  bits = {};
  for (int z = zs.first; z <= zs.last; ++z)
  {
    const T* row = samples + grid.Offset({ xs.first, ys.first, z });
    std::uint64_t core = 0;
    std::uint32_t rim = 0;
    for (int y = ys.first - start.y; y <= ys.last - start.y; ++y, row += grid.RowStep())
    {
      unsigned inside = nearEnd ? 0 : RowBits(row, threshold.least) & ((1U << width) - 1);
      for (int x = 0; nearEnd && x < width; ++x)
      {
        inside |= (threshold.IsInside(row[x]) ? 1U : 0U) << x;
      }
      inside <<= xs.first - start.x;
      if (y < BrickCells)
      {
        core |= std::uint64_t{ inside & 0xffU } << 8 * y;
        rim |= inside >> 8 << y;
      }
      else
      {
        rim |= inside << 8;
      }
    }
    bits.layers[z - start.z] = { core, rim, 0 };
  }
}

Counts CountBrick(const BrickMask& mask, const CaseTable& table, BrickBits& bits)
{
  std::uint32_t points = 0;
  for (int z = 0; z < BrickCells; ++z)
  {
    bits.layers[z].pointsBefore = points;
    points += mask.CrossedEdges(bits, z).Count();
  }
  CellList cells;
  cells.Fill(mask, bits);
  std::uint32_t triangles = 0;
  for (int i = 0; i < cells.count; ++i)
  {
    triangles += table.counts[cells.Case(cells.crossed[i])];
  }
  return { points, triangles };
}

template <class T>
void ClassifyTypedSlots(const T* samples, const BrickGrid grid, const ActiveBricks& active,
  const CaseTable& table, std::size_t begin, std::size_t end)
{
  const Threshold<T> threshold = MakeThreshold<T>(active.isovalue);
  for (std::size_t slot = begin; slot < end; ++slot)
  {
    const Int3 brick = grid.Brick(active.list[slot]);
    ReadBrick(samples, grid, brick, threshold, active.bits[slot]);
    active.counts[slot] = CountBrick(BrickMask(grid, brick), table, active.bits[slot]);
  }
}

void ClassifySlots(const BrickedVolume& volume, const ActiveBricks& active, const CaseTable& table,
  std::size_t begin, std::size_t end)
{
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      const auto* samples = static_cast<const decltype(zero)*>(volume.samples);
      ClassifyTypedSlots(samples, volume.grid, active, table, begin, end);
    });
}

}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxelcut
{

HWY_EXPORT(ClassifySlots);

void Classify(CpuExecutor& executor, const BrickedVolume& volume, const ActiveBricks& active,
  const CaseTable* table, const Progress& progress)
{
  executor.HostThreads().ForRanges(
    active.count, BricksPerTask(active),
    [&](std::size_t begin, std::size_t end) {
      HWY_DYNAMIC_DISPATCH(ClassifySlots)(volume, active, *table, begin, end);
    },
    progress);
}

}
#endif
