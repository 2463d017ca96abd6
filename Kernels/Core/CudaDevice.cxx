#include "Core/CudaDevice.h"

#include "Core/BackendChoice.h"
#include "Core/Devices.h"
#include "Core/Errors.h"
#include "Core/HostMemory.h"

#include <cuda.h>
#include <dlfcn.h>

#include <map>

namespace voxelcut
{
namespace
{

/// The runtime has no calls for contexts. Linking the driver would keep VoxelCut from loading on a
/// machine without one.
struct Driver
{
  template <class Function>
  Function* Find(const char* name)
  {
    void* function = library != nullptr ? dlsym(library, name) : nullptr;
    missing = function == nullptr ? name : missing;
    return reinterpret_cast<Function*>(function);
  }

  const char* missing = nullptr; ///< A device is made only if nothing is.
  void* library = dlopen("libcuda.so.1", RTLD_LAZY);
  decltype(&cuCtxGetCurrent) getCurrent = Find<decltype(cuCtxGetCurrent)>("cuCtxGetCurrent");
  decltype(&cuCtxSetCurrent) setCurrent = Find<decltype(cuCtxSetCurrent)>("cuCtxSetCurrent");
  decltype(&cuCtxGetId) getId = Find<decltype(cuCtxGetId)>("cuCtxGetId");
  decltype(&cuDevicePrimaryCtxGetState) getState =
    Find<decltype(cuDevicePrimaryCtxGetState)>("cuDevicePrimaryCtxGetState");
};

const Driver& TheDriver()
{
  static const Driver driver;
  return driver;
}

/// It differs after each reset. 0 if there is no context.
unsigned long long CurrentId()
{
  unsigned long long id = 0;
  return TheDriver().getId(nullptr, &id) == CUDA_SUCCESS ? id : 0;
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
  if (status == cudaErrorMemoryAllocation)
  {
    throw OutOfMemory(Message("The GPU ran out of memory while ", action, "."),
      { "free some of its memory", "crop the volume" });
  }
  const bool wrongCode =
    status == cudaErrorNoKernelImageForDevice || status == cudaErrorUnsupportedPtxVersion;
  throw DeviceError(Message("CUDA failed while ", action, ": ", cudaGetErrorString(status), ". ",
    wrongCode ? "Build with CMAKE_CUDA_ARCHITECTURES=native to get code for this GPU."
              : "Check the GPU with nvidia-smi."));
}

CudaDevice::CudaDevice(int number)
  : number_(number)
{
  RequireDevice(number);
  if (const char* name = TheDriver().missing)
  {
    throw DeviceError(Message("The NVIDIA driver lacks ", name, ". Update it."));
  }
  void* former = CurrentContext();
  cudaError_t status = cudaSetDevice(number);
  // After a reset by another copy of the runtime, only a call that needs the context starts it.
  status = status == cudaSuccess && CurrentId() == 0 ? cudaFree(nullptr) : status;
  contextId_ = CurrentId();
  Restore(former);
  CheckCuda(status, "starting");
  NoteContextIsUp();
}

CudaDevice CudaDevice::Current()
{
  CudaDevice device;
  CheckCuda(cudaGetDevice(&device.number_), "starting");
  device.contextId_ = CurrentId();
  return device;
}

void* CudaDevice::CurrentContext()
{
  CUcontext context = nullptr;
  TheDriver().getCurrent(&context);
  return context;
}

void CudaDevice::Restore(void* context)
{
  TheDriver().setCurrent(static_cast<CUcontext>(context));
}

bool CudaDevice::Enter() const
{
  unsigned flags = 0;
  int isUp = 0;
  if (TheDriver().getState(number_, &flags, &isUp) != CUDA_SUCCESS || isUp == 0)
  {
    return false;
  }
  const cudaError_t status = cudaSetDevice(number_);
  Tolerate(status);
  return status == cudaSuccess && CurrentId() == contextId_;
}

CudaDevice::Scope::Scope(const CudaDevice& device)
  : former_(CurrentContext())
{
  if (!device.Enter())
  {
    Restore(former_);
    throw DeviceWasReset(Message("GPU ", device.number_, " was reset while in use. Run again."));
  }
}

CudaDevice::Scope::~Scope()
{
  Restore(former_);
}

Block CudaDevice::AcquireMailbox(std::size_t bytes) const
{
  struct Pools
  {
    std::mutex mutex;
    std::map<int, std::pair<unsigned long long, std::shared_ptr<BlockPool>>> byDevice;
  };
  // Never destroyed, like the pools of results.
  static auto* const pools = new Pools;
  const std::lock_guard lock(pools->mutex);
  auto& [id, pool] = pools->byDevice[number_];
  if (pool && id != contextId_)
  {
    pool.reset();
    TrimResultPools(); // The reset has unpinned their blocks.
  }
  if (!pool)
  {
    const auto allocate = [](std::size_t size)
    {
      void* data = nullptr;
      CheckCuda(cudaHostAlloc(&data, size, cudaHostAllocMapped), "starting");
      return static_cast<std::byte*>(data);
    };
    const auto release = [device = *this](std::byte* data, std::size_t)
    { device.IfAlive([=] { Tolerate(cudaFreeHost(data)); }); };
    pool = std::make_shared<BlockPool>(BlockPool::Source{ allocate, release }, 0);
    id = contextId_;
  }
  return pool->Acquire(bytes);
}

}
