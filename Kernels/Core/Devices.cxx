#include "Core/Devices.h"

#include "Core/Errors.h"

#ifdef VOXELCUT_HAS_CUDA
#include <cuda_runtime_api.h>
#include <unistd.h>
#endif

namespace voxelcut
{
namespace
{

#ifdef VOXELCUT_HAS_CUDA

std::string VersionText(int version)
{
  return version > 0 ? Message(version / 1000, ".", version % 1000 / 10) : std::string();
}

std::string Explain(cudaError_t error, const CudaStatus& status)
{
  if (status.driverVersion.empty())
  {
    return "No NVIDIA driver was found. Install one to use a GPU.";
  }
  if (error == cudaErrorInsufficientDriver)
  {
    return Message("The NVIDIA driver serves CUDA ", status.driverVersion,
      ", but VoxelCut was built with CUDA ", status.toolkitVersion,
      ". Update the driver, or build with an older toolkit.");
  }
  if (error == cudaErrorNoDevice || error == cudaSuccess)
  {
    return "The NVIDIA driver found no GPU. Check nvidia-smi and CUDA_VISIBLE_DEVICES.";
  }
  return Message("CUDA did not start: ", cudaGetErrorString(error), ". Check nvidia-smi.");
}

CudaStatus Probe()
{
  CudaStatus status;
  status.toolkitVersion = VersionText(CUDART_VERSION);
  int driver = 0;
  cudaDriverGetVersion(&driver);
  status.driverVersion = VersionText(driver);

  int count = 0;
  cudaError_t error = cudaGetDeviceCount(&count);
  for (int device = 0; error == cudaSuccess && device < count; ++device)
  {
    cudaDeviceProp properties{};
    error = cudaGetDeviceProperties(&properties, device);
    status.devices.push_back(
      { properties.name, properties.major, properties.minor, properties.totalGlobalMem });
  }
  if (error != cudaSuccess || count == 0)
  {
    status.devices.clear();
    status.problem = Explain(error, status);
  }
  return status;
}

#else

CudaStatus Probe()
{
  CudaStatus status;
  status.problem =
    "VoxelCut was built without CUDA. Install the CUDA toolkit and build again to use a GPU.";
  return status;
}

#endif

}

std::string DeviceInfo::Description() const
{
  return Message(name, ", compute capability ", computeMajor, ".", computeMinor, ", ",
    memoryBytes >> 20, " MiB");
}

const CudaStatus& GetCudaStatus()
{
  static const CudaStatus status = Probe();
  return status;
}

#ifdef VOXELCUT_HAS_CUDA

bool MayHaveDevice()
{
  // The second is that of Windows' subsystem for Linux.
  static const bool hasDriver =
    access("/dev/nvidiactl", F_OK) == 0 || access("/dev/dxg", F_OK) == 0;
  return hasDriver;
}

#else

bool MayHaveDevice()
{
  return false;
}

#endif

void RequireDevice(int device)
{
  const CudaStatus& status = GetCudaStatus();
  if (status.devices.empty())
  {
    throw DeviceError(status.problem);
  }
  if (device < 0 || device >= static_cast<int>(status.devices.size()))
  {
    throw DeviceError(Message("There is no GPU ", device, "."),
      { { "set ", Setting::Devices,
        Message(" to a number from 0 to ", status.devices.size() - 1) } });
  }
}

}
