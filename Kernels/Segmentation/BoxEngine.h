// What GrabCut asks of a back end: all passes over the voxels of a box, the network and the cut.
#pragma once

#include "Segmentation/Capacities.h"
#include "Segmentation/Cut/GridCut.h"
#include "Segmentation/Hints.h"

namespace voxelcut
{

/// Some voxels of a box: each of `rows`, moved along x by each of `columns`.
struct Picks
{
  std::vector<Index3> rows;
  std::vector<int> columns = { 0 };
};

/// Counts of each part's voxels.
struct PartFacts
{
  std::vector<std::uint64_t> onFaces;  ///< Of the box. The volume's own border does not count.
  std::vector<std::uint64_t> expected; ///< By the network.
};

/// Codes, hints and the cut stay where the engine runs. All else that it takes and gives lies in
/// main memory.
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

  virtual std::vector<Code> CodesAt(const CodedBox& box, const Picks& picks) = 0;

  /// The counts of the background's `codes` codes, and then the object's. With `borders`, the same
  /// follow for the voxels that have a neighbour on the other side. An empty mask stands for the
  /// last cut.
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

  /// For all that follows: `fixed` has a hint for each voxel or is empty, and the stamp goes over
  /// it.
  virtual void SetHints(const Mask& fixed, Stamp stamp) = 0;

  virtual std::vector<std::uint8_t> HintsAt(const Picks& picks) = 0;

  /// Adds the hints in these parts of the box.
  virtual void Mark(
    const prior::Sampling& sampling, const std::vector<Region>& parts, prior::Marks& marks) = 0;

  /// Hints that the parts are background, where `isOut` says so and they have no object hint.
  virtual void RuleOut(const Components& parts, std::vector<std::uint8_t> isOut) = 0;

  /// Returns the cut's value. See GridCut::Solve.
  virtual std::int64_t Solve(const Terminals& terminals, const Progress& progress) = 0;

  /// Of the last cut.
  virtual Components FindParts() = 0;

  /// Of each of the parts just found, here and below.
  virtual std::vector<std::uint64_t> ObjectHintsIn(std::size_t parts) = 0;

  virtual PartFacts Describe(std::size_t parts, const CodedBox& box, const prior::Field& odds,
    const prior::Interpolation& between) = 0;

  /// For the mask's surface. It shares this engine's executor.
  virtual labels::Engine& Mesher() = 0;

  virtual MemoryPeaks Peaks() const = 0;
};

std::unique_ptr<BoxEngine> MakeCudaBoxEngine(const ExecutionOptions& options);

}
