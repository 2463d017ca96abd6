// What GrabCut asks of a back end: all passes over the greys of a box, the network and the cut.
#pragma once

#include "Segmentation/Capacities.h"
#include "Segmentation/Cut/GridCut.h"

namespace voxelcut
{

/// Codes stay where the engine runs. All else that it takes and gives lies in main memory.
class BoxEngine
{
public:
  /// On the GPU if the options' back end is Cuda, and otherwise on the CPU.
  static std::unique_ptr<BoxEngine> Create(const ExecutionOptions& options);

  virtual ~BoxEngine() = default;

  /// Takes the graph's memory now, or throws OutOfMemory with the size needed. `spare` is what the
  /// memory limit leaves once the box has all that it needs.
  virtual void Reserve(const Index3& size, std::size_t spare) = 0;

  virtual Coded Encode(const Coding& coding, const Progress& progress) = 0;

  /// The codes at each of `rows` plus each of `columns`, which are offsets from the box's origin.
  virtual std::vector<Code> CodesAt(const CodedBox& box, const std::vector<std::ptrdiff_t>& rows,
    const std::vector<std::ptrdiff_t>& columns) = 0;

  /// The counts of the background's `codes` codes, and then the object's. With `borders`, the same
  /// follow for the voxels that have a neighbour on the other side.
  virtual Histogram Count(
    const CodedBox& box, std::size_t codes, const Mask& mask, bool borders) = 0;

  /// Each sample's mean of `greys`, which has one for each code. It is NaN where most voxels are.
  virtual prior::Field Average(
    const CodedBox& box, const prior::Sampling& sampling, const std::vector<float>& greys) = 0;

  /// See prior::LookOnHost.
  virtual std::vector<int> Look(
    const prior::Inputs& inputs, const Index3& axes, const Progress& progress) = 0;

  /// Starts a new graph, of the size reserved. The codes and the tables must last as long as it is
  /// used.
  virtual void SetLinks(const Links& links, const Progress& progress) = 0;

  /// See GridCut::Solve.
  virtual std::int64_t Solve(
    const Terminals& terminals, std::uint8_t* mask, const Progress& progress) = 0;

  virtual MemoryPeaks Peaks() const = 0;
};

std::unique_ptr<BoxEngine> MakeCudaBoxEngine(const ExecutionOptions& options);

}
