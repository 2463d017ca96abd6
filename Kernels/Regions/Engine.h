// What a measurement asks of a back end. The host reads the samples, and hands on only phases.
#pragma once

#include "Core/Execution.h"
#include "LabelSurfaces/Runs.h"
#include "Regions/Contacts.h"
#include "Regions/Metric.h"

namespace voxelcut::regions
{

/// Some whole slices. If they are continued, the first is the last of the slab before.
struct RunSlab
{
  labels::RunView runs;
  std::size_t count; ///< Of the changes.
  int firstSlice;
  bool isContinued, endsScan;
};

/// In main memory. The first three are by run, and are described in Contacts.
struct JoinedRuns
{
  Buffer<std::uint32_t> roots; ///< The first run of its part in the slab.
  Buffer<std::uint32_t> exposures;
  Buffer<std::uint64_t> areas;
  Buffer<SurfaceSums> sums;
  std::size_t sumCount = 0;
};

struct FieldJob
{
  const std::uint8_t* voxels; ///< Their phases.
  Index3 size;
  Metric metric;
  std::uint8_t phase;
  bool thickness; ///< Or else the distance.
};

class Engine
{
public:
  virtual ~Engine() = default;
  virtual JoinedRuns Join(const RunSlab& slab, const Crofton& crofton, std::uint8_t measured) = 0;

  /// A value for each voxel, in main memory. It is 0 in the other phases.
  virtual Buffer<float> Field(const FieldJob& job, StageClock& clock, const Progress& progress) = 0;

  virtual MemoryPeaks Peaks() const = 0;
};

/// What Field needs, with its result.
inline std::size_t BytesForField(const Index3& size, const Metric& metric)
{
  return VoxelCount({ size[0] + 1, size[1] + 1, size[2] + 1 }) * (metric.fitsIn32Bits ? 13 : 25);
}

std::unique_ptr<Engine> MakeCpuEngine(const ExecutionOptions& options);
std::unique_ptr<Engine> MakeCudaEngine(const ExecutionOptions& options);

}
