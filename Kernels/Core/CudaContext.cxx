#include "Core/CudaContext.h"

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
  CheckCuda(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "creating a stream");
}

CudaContext::~CudaContext()
{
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
  constexpr std::size_t Slots = 3;
  constexpr std::size_t Mebibyte = std::size_t{ 1 } << 20;
  const std::size_t slotBytes =
    std::clamp<std::size_t>(count * itemBytes / 8 / Mebibyte, 1, 16) * Mebibyte;
  const std::size_t chunk = std::max<std::size_t>(1, slotBytes / itemBytes);
  const Block ring = PinnedPool().Acquire(std::min(count, Slots * chunk) * itemBytes);
  const std::array<Event, Slots> sent = { MakeEvent(), MakeEvent(), MakeEvent() };
  const DrainOnExit drain(stream_);
  for (std::size_t begin = 0; begin < count; begin += chunk)
  {
    const std::size_t slot = begin / chunk % Slots;
    const std::size_t end = std::min(count, begin + chunk);
    std::byte* staging = ring.get() + slot * chunk * itemBytes;
    CheckCuda(cudaEventSynchronize(sent[slot].get()), "uploading");
    fill(begin, end, staging);
    Copy(static_cast<std::byte*>(target) + begin * itemBytes, staging, (end - begin) * itemBytes);
    CheckCuda(cudaEventRecord(sent[slot].get(), stream_), "uploading");
    progress.Report(end, count);
  }
  Wait();
}

Block CudaContext::Result(std::size_t computedBytes, std::size_t /*hostBytes*/)
{
  return Acquire(*result_, computedBytes);
}

Block CudaContext::Deliver(const Block& result, std::size_t computedBytes, std::size_t hostBytes,
  const std::function<void(std::byte*)>& finish)
{
  Block host = PinnedPool().Acquire(hostBytes);
  const DrainOnExit drain(stream_);
  Copy(host.get(), result.get(), computedBytes);
  finish(host.get());
  Wait();
  return host;
}

MemoryPeaks CudaContext::Peaks() const
{
  return { volume_->PeakBytes(), scratch_->PeakBytes(), result_->PeakBytes() };
}

}
