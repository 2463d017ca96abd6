// The copies between the host and the device, all through pinned memory.
#include "Core/CudaDownloads.h"
#include "Core/HostMemory.h"

#include <array>
#include <cstring>

namespace voxelcut
{
namespace
{

/// Ordinary memory, registered afterwards. That is several times faster than cudaMallocHost, and
/// the memory stays readable after the CUDA runtime has shut down. The device that registered a
/// block is noted behind it.
BlockPool& PinnedPool()
{
  const auto allocate = [](std::size_t bytes)
  {
    constexpr std::size_t PageBytes = 4096;
    const CudaDevice device = CudaDevice::Current();
    std::unique_ptr<std::byte, std::function<void(std::byte*)>> block(
      HostSource().allocate(bytes + sizeof(device)),
      [=](std::byte* data) { HostSource().release(data, bytes + sizeof(device)); });
    // Registering would fault the pages in on one thread.
    Threads().ForEach((bytes + PageBytes - 1) / PageBytes, 512,
      [data = block.get()](std::size_t page) { data[page * PageBytes] = std::byte{}; });
    std::memcpy(block.get() + bytes, &device, sizeof(device));
    // Where the system refuses to pin, copies are slower but still right.
    Tolerate(cudaHostRegister(block.get(), bytes, cudaHostRegisterPortable));
    return block.release();
  };
  const auto release = [](std::byte* data, std::size_t bytes)
  {
    CudaDevice device;
    std::memcpy(&device, data + bytes, sizeof(device));
    device.IfAlive([=] { Tolerate(cudaHostUnregister(data)); });
    HostSource().release(data, bytes + sizeof(device));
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

CudaEvent MakeEvent()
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
  std::array<CudaEvent, Slots> copied_ = { MakeEvent(), MakeEvent() };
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

void CudaContext::Upload(
  void* target, const void* values, std::size_t bytes, const Progress& progress) const
{
  // The driver stages a short copy as quickly.
  if (bytes <= 1 << 18)
  {
    Copy(target, values, bytes);
    return;
  }
  const auto copy = [=](std::size_t begin, std::size_t end, void* staging)
  { std::memcpy(staging, static_cast<const std::byte*>(values) + begin, end - begin); };
  Upload(target, bytes, 1, copy, progress);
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

CudaDownloads::CudaDownloads(const CudaContext& context, std::size_t bytes)
  : kernels_(context.Stream())
  , copies_(context.DownloadStream())
  , computed_(MakeEvent())
  , host_(PinnedPool().Acquire(bytes))
{
}

CudaDownloads::~CudaDownloads()
{
  Tolerate(cudaStreamSynchronize(copies_));
}

void CudaDownloads::FollowKernels() const
{
  CheckCuda(cudaEventRecord(computed_.get(), kernels_), "running");
  CheckCuda(cudaStreamWaitEvent(copies_, computed_.get()), "copying");
}

void CudaDownloads::Copy(std::byte* to, const std::byte* from, std::size_t bytes) const
{
  if (bytes > 0)
  {
    CheckCuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, copies_), "copying");
  }
}

void CudaDownloads::CopyRows(std::byte* to, std::size_t pitch, const std::byte* from,
  std::size_t rowBytes, std::size_t rows) const
{
  if (rows > 0)
  {
    CheckCuda(
      cudaMemcpy2DAsync(to, pitch, from, rowBytes, rowBytes, rows, cudaMemcpyDeviceToHost, copies_),
      "copying");
  }
}

CudaEvent CudaDownloads::Mark() const
{
  CudaEvent mark = MakeEvent();
  CheckCuda(cudaEventRecord(mark.get(), copies_), "copying");
  return mark;
}

void CudaDownloads::Await(const CudaEvent& mark)
{
  CheckCuda(cudaEventSynchronize(mark.get()), "copying");
}

void CudaDownloads::Wait() const
{
  CheckCuda(cudaStreamSynchronize(copies_), "copying");
}

}
