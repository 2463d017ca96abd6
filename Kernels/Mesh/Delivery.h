// Hands over a mesh that an executor has written: where it is wanted, with its offsets, and with
// its ranges if they are asked for.
#pragma once

#include "Core/CpuExecutor.h"
#include "Mesh/Mesh.h"

namespace voxelcut
{

class CudaExecutor;

inline void Deliver(CpuExecutor& executor, Residence /*residence*/, bool ranges, Mesh& mesh)
{
  mesh.FillOffsets(executor.HostThreads());
  if (ranges)
  {
    mesh.CompleteRanges(executor.HostThreads());
  }
}

void Deliver(CudaExecutor& executor, Residence residence, bool ranges, Mesh& mesh);

}
