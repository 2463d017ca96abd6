// CudaContext's copies between the host and the device, all through pinned memory.
#include "Core/CudaContext.h"

#include "Core/HostMemory.h"

#include <array>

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
    Threads().ForEach((bytes + PageBytes - 1) / PageBytes, 512,
      [=](std::size_t page) { data[page * PageBytes] = std::byte{}; });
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

/// Each chunk costs a start of the threads, which need enough items to share, and pinning a slot
/// costs more than filling it.
std::size_t ItemsPerChunk(std::size_t count, std::size_t itemBytes)
{
  constexpr std::size_t Mebibyte = 1 << 20;
  const std::size_t least = std::clamp(128 * itemBytes, 2 * Mebibyte, 4 * Mebibyte);
  return std::max<std::size_t>(
    1, std::clamp(count * itemBytes / 8, least, 16 * Mebibyte) / itemBytes);
}

/// Pinned slots that take turns, each for a chunk of items. A slot is named by its chunk's first
/// item.
class Ring
{
public:
  static constexpr std::size_t Slots = 2;

  Ring(cudaStream_t stream, std::size_t count, std::size_t itemBytes)
    : stream_(stream)
    , itemBytes_(itemBytes)
    , chunk_(ItemsPerChunk(count, itemBytes))
    , block_(PinnedPool().Acquire(std::min(count, Slots * chunk_) * itemBytes))
    , drain_(stream)
  {
  }

  std::size_t Chunk() const { return chunk_; }
  std::byte* Slot(std::size_t first) const
  {
    return block_.get() + Number(first) * chunk_ * itemBytes_;
  }

  /// Await returns once the copies before the slot's last Record are done.
  void Record(std::size_t first) const
  {
    CheckCuda(cudaEventRecord(copied_[Number(first)].get(), stream_), "copying");
  }
  void Await(std::size_t first) const
  {
    CheckCuda(cudaEventSynchronize(copied_[Number(first)].get()), "copying");
  }

private:
  std::size_t Number(std::size_t first) const { return first / chunk_ % Slots; }

  cudaStream_t stream_;
  std::size_t itemBytes_;
  std::size_t chunk_;
  Block block_;
  std::array<Event, Slots> copied_ = { MakeEvent(), MakeEvent() };
  DrainOnExit drain_;
};

}

void CudaContext::Copy(void* to, const void* from, std::size_t bytes) const
{
  if (bytes > 0)
  {
    CheckCuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_), "copying");
  }
}

// Only the calling thread talks to the driver: several at once queue for its lock, and take three
// times as long.
void CudaContext::Upload(void* target, std::size_t count, std::size_t itemBytes,
  const Threads::FillFunction& fill, const Progress& progress) const
{
  const Ring ring(stream_, count, itemBytes);
  for (std::size_t begin = 0; begin < count; begin += ring.Chunk())
  {
    const std::size_t end = std::min(count, begin + ring.Chunk());
    ring.Await(begin);
    threads_.Fill(ring.Slot(begin), begin, end, itemBytes, fill);
    Copy(static_cast<std::byte*>(target) + begin * itemBytes, ring.Slot(begin),
      (end - begin) * itemBytes);
    ring.Record(begin);
    progress.Report(end, count);
  }
  Wait();
}

void CudaContext::Download(const void* source, std::size_t count, std::size_t itemBytes,
  const Threads::FillFunction& drain) const
{
  const Ring ring(stream_, count, itemBytes);
  std::size_t asked = 0;
  for (std::size_t begin = 0; begin < count; begin += ring.Chunk())
  {
    for (; asked < std::min(count, begin + Ring::Slots * ring.Chunk()); asked += ring.Chunk())
    {
      Copy(ring.Slot(asked), static_cast<const std::byte*>(source) + asked * itemBytes,
        std::min(count - asked, ring.Chunk()) * itemBytes);
      ring.Record(asked);
    }
    ring.Await(begin);
    threads_.Fill(ring.Slot(begin), begin, std::min(count, begin + ring.Chunk()), itemBytes, drain);
  }
}

Block CudaContext::Deliver(const Block& result, const ResultParts& parts,
  const std::function<void()>& computeLate, const std::function<void(std::byte*)>& fillRest)
{
  Block host = PinnedPool().Acquire(parts.rest);
  const DrainOnExit drain(downloads_.get());
  const Event computed = MakeEvent();
  const auto sendOnceComputed = [&](std::size_t begin, std::size_t end)
  {
    CheckCuda(cudaEventRecord(computed.get(), stream_), "running");
    if (begin < end)
    {
      CheckCuda(cudaStreamWaitEvent(downloads_.get(), computed.get()), "copying");
      CheckCuda(cudaMemcpyAsync(host.get() + begin, result.get() + begin, end - begin,
                  cudaMemcpyDeviceToHost, downloads_.get()),
        "copying");
    }
  };
  sendOnceComputed(0, parts.early);
  computeLate();
  sendOnceComputed(parts.padding, parts.late);
  CheckCuda(cudaEventSynchronize(computed.get()), "running");
  fillRest(host.get());
  CheckCuda(cudaStreamSynchronize(downloads_.get()), "copying");
  return host;
}

}
