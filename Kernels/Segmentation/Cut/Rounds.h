// The passes of the minimum cut that have a file per back end.
#pragma once

#include "Segmentation/Cut/FlowGraph.h"
#include "Segmentation/Cut/GridCut.h"

namespace voxelcut
{

class CpuExecutor;
class CudaExecutor;

/// Gives every voxel its distance to a deficit, if that is below `ceiling`. Then discharges the
/// active tiles for up to `steps` steps. Reports what the relabel found.
RoundReport RunRound(
  CpuExecutor&, const FlowGraph&, std::int32_t ceiling, int steps, const Progress&);
RoundReport RunRound(
  CudaExecutor&, const FlowGraph&, std::int32_t ceiling, int steps, const Progress&);

/// Fills the graph's results. All its tiles must be marked stale.
void FindSourceSide(CpuExecutor&, const FlowGraph&, const Progress&);
void FindSourceSide(CudaExecutor&, const FlowGraph&, const Progress&);

std::unique_ptr<GridCut> MakeCudaCut(const ExecutionOptions& options);

}
