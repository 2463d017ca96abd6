#include "Regions/Components.h"

#include "Core/CpuExecutor.h"
#include "Regions/ComponentFinder.h"

namespace voxelcut
{

Components Components::Of(const Mask& mask, const Index3& size, int threads)
{
  const auto runsOfRow = [&](int y, int z, const auto& visit)
  {
    const std::uint8_t* row = &mask[OffsetIn(size, 0, y, z)];
    for (int x = 0, end = 0; x < size[0]; x = end)
    {
      end = EndOfRun(row, x, size[0]);
      row[x] == 1 ? visit(x, end) : void();
    }
  };
  ExecutionOptions options;
  options.threads = threads;
  CpuExecutor executor(options);
  ComponentFinder finder(executor);
  const Buffer<std::byte> room =
    PooledArray<std::byte>(BytesPerRun * finder.CountRuns(size, runsOfRow));
  return finder.Find(runsOfRow, room.Data());
}

std::optional<std::uint32_t> Components::PartAt(const Index3& voxel) const
{
  std::optional<std::uint32_t> part;
  ForRuns(voxel[1], voxel[2],
    [&](const Run& run) { part = voxel[0] >= run.begin && voxel[0] < run.end ? run.part : part; });
  return part;
}

std::size_t Components::Voxels() const
{
  return std::accumulate(sizes.begin(), sizes.end(), std::size_t{});
}

void Components::KeepOnly(const std::vector<std::uint8_t>& keep)
{
  std::size_t kept = 0;
  for (std::size_t row = 1, run = 0; row < rowStarts.size(); rowStarts[row++] = kept)
  {
    for (; run < rowStarts[row]; ++run)
    {
      runs[kept] = runs[run];
      kept += keep[runs[run].part] != 0 ? 1 : 0;
    }
  }
  runs.resize(kept);
  std::transform(sizes.begin(), sizes.end(), keep.begin(), sizes.begin(),
    [](std::uint64_t voxels, std::uint8_t isKept) { return isKept != 0 ? voxels : 0; });
}

void Components::Paint(const Region& around, std::uint8_t* target, const Threads& threads) const
{
  ForRowStarts(threads, around,
    [&](const Index3& first)
    {
      std::uint8_t* row = target + OffsetIn(around.Size(), Within(around, first));
      std::memset(row, 0, around.Size()[0]);
      ForRuns(first[1], first[2],
        [&](const Run& run) { std::memset(row + run.begin - first[0], 1, run.end - run.begin); });
    });
}

Mask Components::Painted() const
{
  Mask mask(VoxelCount(size));
  Paint(AllOf(size), mask.data(), Threads());
  return mask;
}

}
