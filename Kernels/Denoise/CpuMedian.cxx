#include "Denoise/Engine.h"
#include "Denoise/Select.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Denoise/CpuMedian.cxx"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace voxelcut::HWY_NAMESPACE
{

/// The compiler turns each step's loop over lanes into this target's instructions.
constexpr int Lanes = 64;

/// Reads and writes up to Lanes keys past the row.
template <int Side, int Depth, class Key>
HWY_NOINLINE void FilterRow(const Key* first, const KeyWindow window, int count, Key* medians)
{
  for (int x = 0; x < count; x += Lanes)
  {
    Medians<Lanes, Side, Depth>(first + x, window, medians + x);
  }
}

template <class Key>
void FilterTypedTile(const MedianJob& job, const Region& tile)
{
  const Index3 size = tile.Size();
  const Index3 padded = job.PaddedSize(tile);
  std::vector<Key> keys(VoxelCount(padded) + Lanes);
  std::vector<Key> medians(VoxelCount(size) + Lanes);
  job.ReadKeys(tile, 0, VoxelCount(padded) / padded[0], keys.data());
  const KeyWindow window = job.Window(tile);
  void (*filterRow)(const Key*, KeyWindow, int, Key*) = nullptr;
  DispatchWindow(window, [&](auto side, auto depth) { filterRow = FilterRow<side, depth, Key>; });
  for (int z = 0; z < size[2]; ++z)
  {
    for (int y = 0; y < size[1]; ++y)
    {
      filterRow(
        &keys[OffsetIn(padded, 0, y, z)], window, size[0], &medians[OffsetIn(size, 0, y, z)]);
    }
  }
  job.WriteMedians(tile, 0, VoxelCount(size) / size[0], medians.data());
}

void FilterTile(const MedianJob& job, const Region& tile)
{
  DispatchWidth(
    SizeOf(job.volume.type), [&](auto zero) { FilterTypedTile<decltype(zero)>(job, tile); });
}

}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxelcut
{
namespace
{

HWY_EXPORT(FilterTile);

/// Works in tiles that stay in the cache.
class CpuMedian : public MedianEngine
{
public:
  explicit CpuMedian(const ExecutionOptions& options)
    : threads_(options.threads)
  {
  }

  void Apply(const MedianJob& job, const Progress& progress) override
  {
    constexpr Index3 TileSize = { 1024, 16, 8 };
    const std::size_t tilesBetweenReports = threads_.Count() *
      std::max<std::size_t>(
        2, 4096 / (VoxelCount(job.PaddedSize(AllOf({ 1, 1, 1 }))) * SizeOf(job.volume.type)));
    Index3 tiles{};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      tiles[axis] = (job.region.Size()[axis] - 1) / TileSize[axis] + 1;
    }
    const auto filter = [&](std::size_t number)
    {
      Region tile;
      for (std::size_t axis = 0; axis < 3; number /= tiles[axis++])
      {
        tile.first[axis] =
          job.region.first[axis] + static_cast<int>(number % tiles[axis]) * TileSize[axis];
        tile.last[axis] = tile.first[axis] + TileSize[axis] - 1;
      }
      HWY_DYNAMIC_DISPATCH(FilterTile)(job, Shared(tile, job.region));
    };
    for (std::size_t done = 0, total = VoxelCount(tiles); done < total; done += tilesBetweenReports)
    {
      const std::size_t count = std::min(tilesBetweenReports, total - done);
      threads_.ForEach(count, 1, [&](std::size_t i) { filter(done + i); });
      progress.Report(done + count, total);
    }
  }

  MemoryPeaks Peaks() const override { return {}; }

private:
  Threads threads_;
};

}

std::unique_ptr<MedianEngine> MakeCpuMedian(const ExecutionOptions& options)
{
  return std::make_unique<CpuMedian>(options);
}

}
#endif
