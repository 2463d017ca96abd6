// What IsosurfaceExtractor asks of a back end.
#pragma once

#include "Isosurface/Isosurface.h"

namespace voxelcut
{

/// A request that has been checked, with its automatic choices made.
struct IsosurfaceJob
{
  const Volume& volume;
  const IsosurfaceRequest& request;
  Region region;
  WorldMap map;
  Structure structure;
  bool doublePoints;
  ScalarType scalarType; ///< Of Attribute::Scalars.
};

class IsosurfaceEngine
{
public:
  virtual ~IsosurfaceEngine() = default;
  virtual Mesh Extract(const IsosurfaceJob& job, StageClock& clock, const Progress& progress) = 0;
  virtual std::vector<std::vector<std::uint32_t>> FindBricks(
    const IsosurfaceJob& job, StageClock& clock) = 0;
  virtual MemoryPeaks Peaks() const = 0;
};

std::unique_ptr<IsosurfaceEngine> MakeCpuEngine(const ExecutionOptions& options);
std::unique_ptr<IsosurfaceEngine> MakeCudaEngine(const ExecutionOptions& options);

}
