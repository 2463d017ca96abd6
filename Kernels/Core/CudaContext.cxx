#include "Core/CudaContext.h"

#include "Core/BackendChoice.h"
#include "Core/Devices.h"
#include "Core/HostMemory.h"

#include <array>

namespace voxelcut
{
namespace
{

/// Keeps a failure that was handled from being blamed on the next launch.
void Tolerate(cudaError_t status)
{
  if (status != cudaSuccess)
  {
    cudaGetLastError();
  }
}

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

/// Never destroyed, like the pools of results.
BlockPool& MailboxPool()
{
  const auto allocate = [](std::size_t bytes)
  {
    void* data = nullptr;
    CheckCuda(cudaHostAlloc(&data, bytes, cudaHostAllocPortable | cudaHostAllocMapped), "starting");
    return static_cast<std::byte*>(data);
  };
  const auto release = [](std::byte* data, std::size_t) { Tolerate(cudaFreeHost(data)); };
  static const auto* const pool =
    new std::shared_ptr(std::make_shared<BlockPool>(BlockPool::Source{ allocate, release }, 0));
  return **pool;
}

/// Copies of the source share one limit.
BlockPool::Source DeviceSource(std::size_t limit)
{
  const auto held = std::make_shared<std::size_t>(0);
  const auto allocate = [held, limit](std::size_t bytes)
  {
    if (limit != 0 && *held + bytes > limit)
    {
      throw OutOfMemory(Message("The GPU needs at least ", Mebibytes(*held + bytes),
        " MiB, but MemoryLimit is ", Mebibytes(limit), " MiB. Raise the limit."));
    }
    void* data = nullptr;
    const cudaError_t status = cudaMalloc(&data, bytes);
    if (status == cudaErrorMemoryAllocation)
    {
      Tolerate(status);
      throw OutOfMemory(Message("The GPU has no room for another ", Mebibytes(bytes),
        " MiB. Free some of its memory, or crop the volume."));
    }
    CheckCuda(status, "allocating memory");
    *held += bytes;
    return static_cast<std::byte*>(data);
  };
  const auto release = [held](std::byte* data, std::size_t bytes)
  {
    Tolerate(cudaFree(data));
    *held -= bytes;
  };
  return { allocate, release };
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

/// Pinned slots that take turns, each for a chunk of items. A slot is named by its chunk's first
/// item.
class Ring
{
public:
  static constexpr std::size_t Slots = 3;

  Ring(cudaStream_t stream, std::size_t count, std::size_t itemBytes)
    : stream_(stream)
    , itemBytes_(itemBytes)
    , chunk_(std::max<std::size_t>(
        1, (std::clamp<std::size_t>(count * itemBytes >> 23, 1, 16) << 20) / itemBytes))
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
  std::array<Event, Slots> copied_ = { MakeEvent(), MakeEvent(), MakeEvent() };
  DrainOnExit drain_;
};

}

void CheckCuda(cudaError_t status, const char* action)
{
  if (status == cudaSuccess)
  {
    return;
  }
  Tolerate(status);
  const bool wrongCode =
    status == cudaErrorNoKernelImageForDevice || status == cudaErrorUnsupportedPtxVersion;
  throw DeviceError(Message("CUDA failed while ", action, ": ", cudaGetErrorString(status), ". ",
    wrongCode ? "Build with CMAKE_CUDA_ARCHITECTURES=native to get code for this GPU."
              : "Check the GPU with nvidia-smi."));
}

CudaContext::Scope::Scope(const CudaContext& context)
  : device_(context.device_)
{
  CheckCuda(cudaGetDevice(&former_), "starting");
  CheckCuda(cudaSetDevice(device_), "starting");
}

CudaContext::Scope::~Scope()
{
  if (former_ != device_)
  {
    Tolerate(cudaSetDevice(former_));
  }
}

CudaContext::CudaContext(const ExecutionOptions& options)
  : device_(options.device)
  , threads_(options.threads)
{
  RequireDevice(device_);
  const BlockPool::Source source = DeviceSource(options.deviceMemoryLimit);
  volume_ = std::make_shared<BlockPool>(source, 0);
  scratch_ = std::make_shared<BlockPool>(source, 0.125);
  result_ = std::make_shared<BlockPool>(source, 0.25);
  const Scope scope(*this);
  mailbox_ = MailboxPool().Acquire(MailboxBytes);
  CheckCuda(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "creating a stream");
  NoteContextIsUp(device_);
}

CudaContext::~CudaContext()
{
  // After an exception, a kernel may still be about to write to the mailbox.
  Tolerate(cudaStreamSynchronize(stream_));
  Tolerate(cudaStreamDestroy(stream_));
}

Block CudaContext::Acquire(BlockPool& pool, std::size_t bytes)
{
  try
  {
    return pool.Acquire(bytes);
  }
  catch (const OutOfMemory&)
  {
    volume_->Trim();
    scratch_->Trim();
    result_->Trim();
    return pool.Acquire(bytes);
  }
}

void CudaContext::Copy(void* to, const void* from, std::size_t bytes) const
{
  if (bytes > 0)
  {
    CheckCuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_), "copying");
  }
}

void CudaContext::Wait() const
{
  CheckCuda(cudaStreamSynchronize(stream_), "running");
}

std::shared_ptr<const void> CudaContext::Load(const Volume& volume, const Progress& progress)
{
  if (volume.device != OnHost)
  {
    return { Block(), volume.data };
  }
  Block resident = Acquire(*volume_, volume.PackedBytes());
  volume_->Trim();
  const auto pack = [&](std::size_t begin, std::size_t end, void* staging)
  { threads_.PackSamples(volume, begin, end - begin, staging); };
  Upload(resident.get(), volume.SampleCount(), SizeOf(volume.type), pack, progress);
  return resident;
}

void CudaContext::Upload(void* target, std::size_t count, std::size_t itemBytes,
  const Threads::FillFunction& fill, const Progress& progress)
{
  const Ring ring(stream_, count, itemBytes);
  for (std::size_t begin = 0; begin < count; begin += ring.Chunk())
  {
    const std::size_t end = std::min(count, begin + ring.Chunk());
    ring.Await(begin);
    fill(begin, end, ring.Slot(begin));
    Copy(static_cast<std::byte*>(target) + begin * itemBytes, ring.Slot(begin),
      (end - begin) * itemBytes);
    ring.Record(begin);
    progress.Report(end, count);
  }
  Wait();
}

void CudaContext::Download(
  const void* source, std::size_t count, std::size_t itemBytes, const Threads::FillFunction& drain)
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
    drain(begin, std::min(count, begin + ring.Chunk()), ring.Slot(begin));
  }
}

Block CudaContext::Result(std::size_t computedBytes, std::size_t /*hostBytes*/)
{
  return Acquire(*result_, computedBytes);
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

MemoryPeaks CudaContext::Peaks() const
{
  return { volume_->PeakBytes(), scratch_->PeakBytes(), result_->PeakBytes() };
}

}
