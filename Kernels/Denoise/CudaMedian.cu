#include "Core/CudaExecutor.cuh"
#include "Core/Slabs.h"
#include "Denoise/Engine.h"
#include "Denoise/Select.h"

namespace voxelcut
{
namespace
{

constexpr unsigned BlockThreads = 128;

/// A block takes a stretch of one row.
template <int Side, int Depth, class Key>
__global__ void __launch_bounds__(BlockThreads)
  MedianKernel(const Key* keys, KeyWindow window, unsigned width, unsigned height, Key* medians)
{
  const unsigned blocksPerRow = (width + BlockThreads - 1) / BlockThreads;
  const unsigned row = blockIdx.x / blocksPerRow;
  const unsigned x = blockIdx.x % blocksPerRow * BlockThreads + threadIdx.x;
  if (x < width)
  {
    Medians<1, Side, Depth>(
      keys + row / height * window.sliceStep + row % height * window.rowStep + x, window,
      medians + std::size_t{ row } * width + x);
  }
}

void FilterSlab(CudaExecutor& executor, const MedianJob& job, const Region& slab)
{
  const CudaExecutor::Scope scope(executor);
  const Index3 size = slab.Size();
  const Index3 padded = job.PaddedSize(slab);
  const std::size_t width = SizeOf(job.volume.type);
  const auto keys = executor.Resident<std::byte>(VoxelCount(padded) * width);
  const auto medians = executor.Scratch<std::byte>(VoxelCount(size) * width);
  const auto byRows = [&](std::size_t rowBytes, const auto& convert)
  {
    return [&executor, rowBytes, convert](std::size_t first, std::size_t last, void* staging)
    {
      executor.HostThreads().ForRanges(last - first, 1 + 65536 / rowBytes,
        [&](std::size_t begin, std::size_t end)
        { convert(first + begin, first + end, static_cast<char*>(staging) + begin * rowBytes); });
    };
  };
  executor.Upload(keys.Data(), VoxelCount(padded) / padded[0], padded[0] * width,
    byRows(padded[0] * width,
      [&](std::size_t begin, std::size_t end, void* rows)
      { job.ReadKeys(slab, begin, end, rows); }),
    {});

  const std::size_t rows = VoxelCount(size) / size[0];
  const KeyWindow window = { 2 * job.reach[0] + 1, 2 * job.reach[2] + 1, padded[0],
    std::ptrdiff_t{ padded[0] } * padded[1] };
  DispatchKeyType(job.volume.type,
    [&](auto zero)
    {
      using Key = decltype(zero);
      DispatchWindow(window,
        [&](auto side, auto depth)
        {
          executor.Launch(MedianKernel<decltype(side)::value, decltype(depth)::value, Key>,
            rows * ((size[0] + BlockThreads - 1) / BlockThreads), 1, BlockThreads,
            reinterpret_cast<const Key*>(keys.Data()), window, size[0], size[1],
            reinterpret_cast<Key*>(medians.Data()));
        });
    });
  executor.Download(medians.Data(), rows, size[0] * width,
    byRows(size[0] * width,
      [&](std::size_t begin, std::size_t end, void* found)
      { job.WriteMedians(slab, begin, end, found); }));
}

/// Two workers on each GPU, so that one's transfers overlap the other's work.
class CudaMedian : public MedianEngine
{
public:
  explicit CudaMedian(const ExecutionOptions& options)
    : options_(options)
  {
    Hire(WorkerOptions(options, 2));
  }

  void Apply(const MedianJob& job, const Progress& progress) override
  {
    try
    {
      Run(job, progress);
    }
    catch (const OutOfMemory&)
    {
      // One slice may fit in all of the memory, though not in a share of it.
      Hire({ options_ });
      Run(job, progress);
    }
  }

  MemoryPeaks Peaks() const override { return SumOfPeaks(workers_); }

private:
  void Hire(const std::vector<ExecutionOptions>& workers)
  {
    workers_.clear();
    for (const ExecutionOptions& options : workers)
    {
      workers_.push_back(std::make_unique<CudaExecutor>(options));
    }
    limit_ = workers.front().deviceMemoryLimit;
  }

  void Run(const MedianJob& job, const Progress& progress)
  {
    constexpr std::size_t SlabBytes = std::size_t{ 64 } << 20;
    const Index3 padded = job.PaddedSize(job.region);
    const std::size_t sliceBytes =
      VoxelCount({ padded[0], padded[1], 1 }) * SizeOf(job.volume.type);
    const std::size_t thickness = limit_ == 0 ? std::max<std::size_t>(SlabBytes / sliceBytes, 8)
                                              : std::min(SlabBytes, limit_ / 3) / sliceBytes;
    ForSlabs(
      workers_.size(), EvenSlabs({ job.region.first[2], job.region.last[2] + 1 }, thickness),
      [&](std::size_t worker, const Slab& slab)
      {
        Region part = job.region;
        part.first[2] = slab.begin;
        part.last[2] = slab.end - 1;
        FilterSlab(*workers_[worker], job, part);
      },
      progress);
  }

  ExecutionOptions options_;
  std::vector<std::unique_ptr<CudaExecutor>> workers_;
  std::size_t limit_ = 0;
};

}

std::unique_ptr<MedianEngine> MakeCudaMedian(const ExecutionOptions& options)
{
  return std::make_unique<CudaMedian>(options);
}

}
