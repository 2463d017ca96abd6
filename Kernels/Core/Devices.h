// Which GPUs there are, or why there are none.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace voxelcut
{

struct DeviceInfo
{
  std::string name;
  int computeMajor = 0;
  int computeMinor = 0;
  std::size_t memoryBytes = 0;

  std::string Description() const;
};

struct CudaStatus
{
  std::string toolkitVersion; ///< Empty in a build without CUDA.
  std::string driverVersion;  ///< The newest CUDA that the driver serves; empty without a driver.
  std::vector<DeviceInfo> devices;
  std::string problem; ///< Why `devices` is empty.
};

/// Asks the driver once, without starting a context.
const CudaStatus& GetCudaStatus();

/// False if there is plainly no GPU. Unlike GetCudaStatus, it does not start the driver.
bool MayHaveDevice();

/// Throws DeviceError, with the reason, unless the device exists.
void RequireDevice(int device);

}
