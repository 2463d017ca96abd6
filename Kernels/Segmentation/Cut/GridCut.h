// An exact minimum cut on a 6-connected grid, by push-relabel over tiles.
//
// The scheme of discharging tiles between breadth-first relabels follows Y. Peng et al., "JF-Cut: A
// Parallel Graph Cut Approach for Large-Scale Image and Video", 2015.
#pragma once

#include "Core/Execution.h"
#include "Core/Progress.h"

#include <array>
#include <cstdint>
#include <memory>

namespace voxelcut
{

/// Capacities are asked for a row at a time, from several threads at once. With 16-bit links and
/// 32-bit terminals, nothing overflows.
class GridCut
{
public:
  static constexpr int MaxLink = 32767;

  /// Writes the capacity, the same both ways, from each voxel of a row to the next along `axis`.
  /// Those that would leave the grid are ignored.
  using LinkRows = std::function<void(int axis, int y, int z, std::uint16_t* capacities)>;
  /// Writes each voxel's capacity from the source minus its capacity to the sink.
  using TerminalRows = std::function<void(int y, int z, std::int32_t* terminals)>;

  /// On the GPU if the options' back end is Cuda, and otherwise on the CPU.
  static std::unique_ptr<GridCut> Create(const ExecutionOptions& options);

  /// The memory that a grid of this size takes.
  static std::size_t BytesNeeded(const std::array<int, 3>& size);

  /// How many of a row's links along `axis`, from its first voxel on, stay inside the grid.
  static int LinksInRow(const std::array<int, 3>& size, int axis, int y, int z)
  {
    const bool isLastRow = (axis == 1 && y + 1 == size[1]) || (axis == 2 && z + 1 == size[2]);
    return isLastRow ? 0 : size[0] - (axis == 0 ? 1 : 0);
  }

  virtual ~GridCut() = default;

  /// Takes the memory now rather than in SetLinks, or throws OutOfMemory with the size needed.
  virtual void Reserve(const std::array<int, 3>& size) = 0;

  /// Starts a new graph, without flow. Throws InvalidInput for a link above MaxLink.
  virtual void SetLinks(
    const std::array<int, 3>& size, const LinkRows& links, const Progress& progress = {}) = 0;

  /// Returns the cut's value, and writes 1 for each voxel of its smallest source side and 0 for the
  /// rest, unless `sourceSide` is null. It starts from the flow that the last call left, even an
  /// aborted one, which saves time and never changes the result.
  virtual std::int64_t Solve(
    const TerminalRows& terminals, std::uint8_t* sourceSide, const Progress& progress = {}) = 0;

  virtual MemoryPeaks Peaks() const = 0;
};

}
