#include "Core/CudaContext.h"

namespace voxelcut
{
namespace
{

using OwnedStream = std::unique_ptr<CUstream_st, cudaError_t (*)(cudaStream_t)>;

OwnedStream MakeStream()
{
  cudaStream_t stream = nullptr;
  CheckCuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  return { stream, cudaStreamDestroy };
}

BlockPool::Source DeviceSource(const CudaDevice& device)
{
  const auto allocate = [](std::size_t bytes)
  {
    void* data = nullptr;
    const cudaError_t status = cudaMalloc(&data, bytes);
    if (status == cudaErrorMemoryAllocation)
    {
      Tolerate(status);
      throw OutOfMemory(Message("The GPU has no room for another ", Mebibytes(bytes),
        " MiB. Free some of its memory, or crop the volume."));
    }
    CheckCuda(status, "allocating memory");
    return static_cast<std::byte*>(data);
  };
  const auto release = [device](std::byte* data, std::size_t)
  { device.IfAlive([=] { Tolerate(cudaFree(data)); }); };
  return { allocate, release };
}

}

CudaContext::CudaContext(const ExecutionOptions& options)
  : device_(options.device)
  , threads_(options.threads)
{
  const BlockPool::Source source = Limited(DeviceSource(device_), options.memoryLimit, "GPU");
  volume_ = std::make_shared<BlockPool>(source, 0);
  scratch_ = std::make_shared<BlockPool>(source, 0.125);
  result_ = std::make_shared<BlockPool>(source, 0.25);
  const Scope scope(*this);
  mailbox_ = device_.AcquireMailbox(MailboxBytes);
  OwnedStream downloads = MakeStream();
  stream_ = MakeStream().release();
  downloads_ = downloads.release();
}

CudaContext::~CudaContext()
{
  device_.IfAlive(
    [&]
    {
      // After an exception, a kernel may still be about to write to the mailbox.
      Tolerate(cudaStreamSynchronize(stream_));
      Tolerate(cudaStreamDestroy(stream_));
      Tolerate(cudaStreamDestroy(downloads_));
    });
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

void CudaContext::Fill(void* target, std::uint8_t byte, std::size_t bytes) const
{
  CheckCuda(cudaMemsetAsync(target, byte, bytes, stream_), "filling memory");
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
