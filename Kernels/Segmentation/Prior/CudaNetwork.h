// The prior's network on a GPU, for all mirror images at once.
#pragma once

#include "Core/Buffer.h"
#include "Segmentation/Prior/Network.h"

namespace voxelcut
{
class CudaExecutor;
}

namespace voxelcut::prior
{

class CudaNetwork
{
public:
  /// Of the weights and the activations.
  static constexpr std::size_t MostBytes = std::size_t{ 16 } << 20;

  /// Copies the weights to the device.
  explicit CudaNetwork(CudaExecutor& executor);

  /// The same as LookOnHost.
  std::vector<int> Look(const Inputs& inputs, const Index3& axes) const;

private:
  CudaExecutor& executor_;
  Buffer<std::byte> numbers_;
};

}
