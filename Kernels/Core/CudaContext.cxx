#include "Core/CudaContext.h"

#include "Core/BackendChoice.h"
#include "Core/Devices.h"

#include <atomic>

namespace voxelcut
{
namespace
{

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

cudaStream_t MakeStream()
{
  cudaStream_t stream = nullptr;
  CheckCuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  return stream;
}

/// Copies of the source share one limit. A mesh may be freed by another thread than made it.
BlockPool::Source DeviceSource(std::size_t limit)
{
  const auto held = std::make_shared<std::atomic<std::size_t>>(0);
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

}

void Tolerate(cudaError_t status)
{
  if (status != cudaSuccess)
  {
    cudaGetLastError();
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
  mailbox_ = MailboxPool().Acquire(MailboxBytes);
  downloads_.reset(MakeStream());
  stream_ = MakeStream();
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
  { PackSamples(volume, begin, end, staging); };
  Upload(resident.get(), volume.SampleCount(), SizeOf(volume.type), pack, progress);
  return resident;
}

MemoryPeaks CudaContext::Peaks() const
{
  return { volume_->PeakBytes(), scratch_->PeakBytes(), result_->PeakBytes() };
}

}
