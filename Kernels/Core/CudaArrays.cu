#include "Core/CudaArrays.h"

#include "Core/CudaExecutor.cuh"

#include <cstring>

namespace voxelcut
{
namespace
{

template <class Bits>
__global__ void PackKernel(StridedArray array, std::size_t count, Bits* packed)
{
  const std::size_t at = std::size_t{ blockIdx.x } * blockDim.x + threadIdx.x;
  if (at < count)
  {
    const auto sample = static_cast<std::int64_t>(at) / array.shape[3];
    const std::int64_t row = sample / array.shape[2];
    packed[at] = array.At<Bits>(row / array.shape[1], row % array.shape[1], sample % array.shape[2],
      static_cast<std::int64_t>(at) % array.shape[3]);
  }
}

template <class Work>
void OnDevice(int device, const Work& work)
{
  CudaExecutor executor({ Backend::Cuda, device });
  const CudaExecutor::Scope scope(executor);
  work(executor);
  executor.Wait();
}

}

void AwaitDevice(int device)
{
  OnDevice(
    device, [](CudaExecutor&) { CheckCuda(cudaDeviceSynchronize(), "waiting for an array"); });
}

Block AllocateOnDevice(int device, std::size_t bytes)
{
  Block block;
  OnDevice(
    device, [&](CudaExecutor& executor) { block = executor.Resident<std::byte>(bytes).Share(); });
  return block;
}

void PackOnDevice(const StridedArray& array, void* packed)
{
  OnDevice(array.device,
    [&](CudaExecutor& executor)
    {
      DispatchWidth(array.valueBytes,
        [&](auto zero)
        {
          using Bits = decltype(zero);
          executor.Launch(PackKernel<Bits>, array.Count(), 256, 256, array, array.Count(),
            static_cast<Bits*>(packed));
        });
    });
}

void UploadBytes(int device, void* target, const void* source, std::size_t bytes)
{
  OnDevice(device,
    [&](CudaExecutor& executor)
    {
      executor.Upload(target, bytes, 1,
        [&](std::size_t begin, std::size_t end, void* staging)
        { std::memcpy(staging, static_cast<const char*>(source) + begin, end - begin); },
        {});
    });
}

void DownloadBytes(int device, void* target, const void* source, std::size_t bytes)
{
  OnDevice(device,
    [&](CudaExecutor& executor)
    {
      executor.Download(source, bytes, 1,
        [&](std::size_t begin, std::size_t end, void* staging)
        { std::memcpy(static_cast<char*>(target) + begin, staging, end - begin); });
    });
}

}
