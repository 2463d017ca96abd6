// What GrabCut asks of a back end: the network, the capacities and the cut.
#pragma once

#include "Segmentation/Capacities.h"
#include "Segmentation/Cut/GridCut.h"

namespace voxelcut
{

/// All that it is given lies in main memory.
class BoxEngine
{
public:
  /// On the GPU if the options' back end is Cuda, and otherwise on the CPU.
  static std::unique_ptr<BoxEngine> Create(const ExecutionOptions& options);

  /// What a GPU needs for the graph, the codes with their rim, the hints and the tables.
  static std::size_t DeviceBytes(const Index3& size)
  {
    return GridCut::BytesNeeded(size) + 2 * VoxelCount({ size[0] + 2, size[1] + 2, size[2] + 2 }) +
      VoxelCount(size) + (std::size_t{ 1 } << 18);
  }

  virtual ~BoxEngine() = default;

  /// Takes the graph's memory now, or throws OutOfMemory with the size needed.
  virtual void Reserve(const Index3& size) = 0;

  /// See prior::LookOnHost.
  virtual std::vector<int> Look(
    const prior::Inputs& inputs, const Index3& axes, const Progress& progress) = 0;

  /// Starts a new graph. The tables must last as long as it is used.
  virtual void SetLinks(const Links& links, const Progress& progress) = 0;

  /// See GridCut::Solve.
  virtual std::int64_t Solve(
    const Terminals& terminals, std::uint8_t* mask, const Progress& progress) = 0;

  virtual MemoryPeaks Peaks() const = 0;
};

std::unique_ptr<BoxEngine> MakeCudaBoxEngine(const ExecutionOptions& options);

}
