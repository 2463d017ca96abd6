// What LabelMesher asks of a back end.
#pragma once

#include "Core/Execution.h"
#include "LabelSurfaces/Runs.h"
#include "Mesh/Mesh.h"

namespace voxelcut
{
class CpuExecutor;
class CudaExecutor;
}

namespace voxelcut::labels
{

struct Job
{
  const Runs& runs;
  WorldMap map;
  double smoothing;
  bool improve;
  std::vector<std::uint32_t> colours; ///< Of each label, red in the lowest byte.
  Mesh shape;                         ///< Its table says which attributes are wanted.
  Residence residence;
  bool ranges;
};

class Engine
{
public:
  virtual ~Engine() = default;
  virtual Mesh Run(const Job& job, StageClock& clock, const Progress& progress) = 0;
  virtual MemoryPeaks Peaks() const = 0;
};

std::unique_ptr<Engine> MakeCpuEngine(const ExecutionOptions& options);
std::unique_ptr<Engine> MakeCudaEngine(const ExecutionOptions& options);

/// On another algorithm's executor, and within its memory limit.
std::unique_ptr<Engine> MakeEngineOn(CpuExecutor& executor);
std::unique_ptr<Engine> MakeEngineOn(CudaExecutor& executor);

}
