// Shares the layers of a volume out among workers, in slabs that shrink where memory runs out.
#pragma once

#include "Core/Execution.h"
#include "Core/Progress.h"

namespace voxelcut
{

/// The layers from `begin` up to `end`.
struct Slab
{
  int begin, end;
};

/// As few as there can be of at most `thickness` layers, and about equal.
std::vector<Slab> EvenSlabs(const Slab& whole, std::size_t thickness);

/// The options of `perDevice` workers for each entry in the list of devices. Those on one device
/// share its limit.
std::vector<ExecutionOptions> WorkerOptions(const ExecutionOptions& options, int perDevice);

template <class Workers>
MemoryPeaks SumOfPeaks(const Workers& workers)
{
  MemoryPeaks sum;
  for (const auto& worker : workers)
  {
    sum = sum + worker->Peaks();
  }
  return sum;
}

/// Calls work(worker, slab) until every layer is done, each worker on a thread of its own. Worker i
/// starts with slab i. A slab that throws OutOfMemory is done again in halves, unless it is one
/// layer.
void ForSlabs(std::size_t workers, const std::vector<Slab>& slabs,
  const std::function<void(std::size_t worker, const Slab&)>& work, const Progress& progress);

}
