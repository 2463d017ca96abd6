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

/// MedianJob::ReadKeys for a volume on the device. `corner` is the first key's sample.
template <class T>
__global__ void ReadKeysKernel(const T* samples, Int3 size, Int3 corner, Int3 padded, void* keys)
{
  const std::size_t at = std::size_t{ blockIdx.x } * blockDim.x + threadIdx.x;
  const std::size_t row = at / padded.x;
  if (row / padded.y < static_cast<std::size_t>(padded.z))
  {
    const auto nearest = [](std::size_t key, int first, int count) -> std::size_t
    { return min(max(first + static_cast<int>(key), 0), count - 1); };
    const std::size_t from = (nearest(row / padded.y, corner.z, size.z) * size.y +
                               nearest(row % padded.y, corner.y, size.y)) *
        size.x +
      nearest(at % padded.x, corner.x, size.x);
    static_cast<typename Keys<T>::Key*>(keys)[at] = Keys<T>::FromSample(samples[from]);
  }
}

template <class T>
__global__ void WriteMediansKernel(const void* keys, std::size_t count, T* output)
{
  const std::size_t at = std::size_t{ blockIdx.x } * blockDim.x + threadIdx.x;
  if (at < count)
  {
    output[at] = Keys<T>::ToSample(static_cast<const typename Keys<T>::Key*>(keys)[at]);
  }
}

void ReadKeys(CudaExecutor& executor, const MedianJob& job, const Region& slab, void* keys)
{
  const Index3 padded = job.PaddedSize(slab);
  if (job.volume.device == OnHost)
  {
    const std::size_t rowBytes = padded[0] * SizeOf(job.volume.type);
    executor.Upload(keys, VoxelCount(padded) / padded[0], rowBytes,
      [&](std::size_t begin, std::size_t end, void* rows) { job.ReadKeys(slab, begin, end, rows); },
      {});
    return;
  }
  const auto plain = [](const Index3& i) { return Int3{ i[0], i[1], i[2] }; };
  const Index3 corner = Within({ job.reach, {} }, slab.first);
  DispatchScalarType(job.volume.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      executor.Launch(ReadKeysKernel<T>, VoxelCount(padded), 256, 256,
        static_cast<const T*>(job.volume.data), plain(job.volume.size), plain(corner),
        plain(padded), keys);
    });
}

void WriteMedians(
  CudaExecutor& executor, const MedianJob& job, const Region& slab, const void* keys)
{
  const Index3 size = slab.Size();
  if (job.volume.device == OnHost)
  {
    const std::size_t rowBytes = size[0] * SizeOf(job.volume.type);
    executor.Download(keys, VoxelCount(size) / size[0], rowBytes,
      [&](std::size_t begin, std::size_t end, void* rows)
      { job.WriteMedians(slab, begin, end, rows); });
    return;
  }
  DispatchScalarType(job.volume.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      executor.Launch(WriteMediansKernel<T>, VoxelCount(size), 256, 256, keys, VoxelCount(size),
        static_cast<T*>(job.output) + OffsetIn(size, Within(job.region, slab.first)));
    });
  executor.Wait();
}

void FilterSlab(CudaExecutor& executor, const MedianJob& job, const Region& slab)
{
  const CudaExecutor::Scope scope(executor);
  const Index3 size = slab.Size();
  const Index3 padded = job.PaddedSize(slab);
  const std::size_t width = SizeOf(job.volume.type);
  const auto keys = executor.Resident<std::byte>(VoxelCount(padded) * width);
  const auto medians = executor.Scratch<std::byte>(VoxelCount(size) * width);
  ReadKeys(executor, job, slab, keys.Data());
  const std::size_t rows = VoxelCount(size) / size[0];
  const KeyWindow window = job.Window(slab);
  DispatchWidth(SizeOf(job.volume.type),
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
  WriteMedians(executor, job, slab, medians.Data());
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
    limit_ = workers.front().memoryLimit;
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
