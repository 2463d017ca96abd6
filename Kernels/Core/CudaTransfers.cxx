// CudaContext's copies between the host and the device, all through pinned memory.
#include "Core/CudaContext.h"

#include "Core/HostMemory.h"

#include <atomic>

namespace voxelcut
{
namespace
{

/// Ordinary memory, registered afterwards. That is several times faster than cudaMallocHost, and
/// the memory stays readable after the CUDA runtime has shut down.
BlockPool& PinnedPool()
{
  const auto allocate = [](std::size_t bytes)
  {
    constexpr std::size_t PageBytes = 4096;
    std::byte* data = HostSource().allocate(bytes);
    // Registering would fault the pages in on one thread.
    Threads().ForRanges((bytes + PageBytes - 1) / PageBytes, 512,
      [=](std::size_t begin, std::size_t end)
      {
        for (std::size_t page = begin; page < end; ++page)
        {
          data[page * PageBytes] = std::byte{};
        }
      });
    // Where the system refuses to pin, copies are slower but still right.
    Tolerate(cudaHostRegister(data, bytes, cudaHostRegisterPortable));
    return data;
  };
  const auto release = [](std::byte* data, std::size_t bytes)
  {
    Tolerate(cudaHostUnregister(data));
    HostSource().release(data, bytes);
  };
  static BlockPool& pool = MakeResultPool({ allocate, release });
  return pool;
}

/// Keeps host blocks from going back to their pool while a copy still uses them.
class DrainOnExit
{
public:
  explicit DrainOnExit(cudaStream_t stream)
    : stream_(stream)
  {
  }
  ~DrainOnExit() { Tolerate(cudaStreamSynchronize(stream_)); }
  DrainOnExit(const DrainOnExit&) = delete;
  DrainOnExit& operator=(const DrainOnExit&) = delete;

private:
  cudaStream_t stream_;
};

using Event = std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>;

Event MakeEvent()
{
  cudaEvent_t event = nullptr;
  CheckCuda(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "creating an event");
  return { event, cudaEventDestroy };
}

}

void CudaContext::Copy(void* to, const void* from, std::size_t bytes) const
{
  if (bytes > 0)
  {
    CheckCuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_), "copying");
  }
}

// Starting the threads costs as much as copying a megabyte, so they start once and each takes one
// chunk after another. While one waits for its copy, the others keep the bus busy.
void CudaContext::ForChunks(std::size_t count, std::size_t itemBytes, const ChunkFunction& move,
  const Progress& progress) const
{
  constexpr std::size_t BytesBetweenReports = std::size_t{ 256 } << 20;
  const auto most = static_cast<std::size_t>(std::min(threads_.Count(), 32));
  const std::size_t chunkBytes =
    std::clamp<std::size_t>(count * itemBytes / (8 * most), 256 << 10, 2 << 20);
  const std::size_t chunk = std::min(count, std::max<std::size_t>(1, chunkBytes / itemBytes));
  const std::size_t lanes = count == 0 ? 0 : std::min(most, (count + chunk - 1) / chunk);
  const Block slots = PinnedPool().Acquire(lanes * chunk * itemBytes);
  const DrainOnExit drain(stream_);
  for (std::size_t first = 0; first < count;)
  {
    const std::size_t last =
      std::min(count, first + std::max(lanes * chunk, BytesBetweenReports / itemBytes));
    std::atomic<std::size_t> next = first;
    threads_.ForRanges(lanes, 1,
      [&](std::size_t lane, std::size_t /*end*/)
      {
        const Scope scope(*this);
        const Event copied = MakeEvent();
        const auto copy = [&](void* to, const void* from, std::size_t bytes)
        {
          Copy(to, from, bytes);
          CheckCuda(cudaEventRecord(copied.get(), stream_), "copying");
          CheckCuda(cudaEventSynchronize(copied.get()), "copying");
        };
        for (std::size_t begin = 0; (begin = next.fetch_add(chunk)) < last;)
        {
          move(begin, std::min(last, begin + chunk), slots.get() + lane * chunk * itemBytes, copy);
        }
      });
    progress.Report(last, count);
    first = last;
  }
}

void CudaContext::Upload(void* target, std::size_t count, std::size_t itemBytes,
  const Threads::FillFunction& fill, const Progress& progress) const
{
  ForChunks(
    count, itemBytes,
    [&](std::size_t begin, std::size_t end, void* slot, const CopyFunction& copy)
    {
      fill(begin, end, slot);
      copy(static_cast<std::byte*>(target) + begin * itemBytes, slot, (end - begin) * itemBytes);
    },
    progress);
}

void CudaContext::Download(const void* source, std::size_t count, std::size_t itemBytes,
  const Threads::FillFunction& drain) const
{
  // Only this thread is to spin while the kernels run.
  Wait();
  ForChunks(count, itemBytes,
    [&](std::size_t begin, std::size_t end, void* slot, const CopyFunction& copy)
    {
      copy(
        slot, static_cast<const std::byte*>(source) + begin * itemBytes, (end - begin) * itemBytes);
      drain(begin, end, slot);
    },
    {});
}

Block CudaContext::Deliver(const Block& result, std::size_t computedBytes, std::size_t hostBytes,
  const std::function<void(std::byte*)>& finish)
{
  const Event computed = MakeEvent();
  CheckCuda(cudaEventRecord(computed.get(), stream_), "running");
  Block host = PinnedPool().Acquire(hostBytes);
  const DrainOnExit drain(stream_);
  Copy(host.get(), result.get(), computedBytes);
  CheckCuda(cudaEventSynchronize(computed.get()), "running");
  finish(host.get());
  Wait();
  return host;
}

}
