// Host memory, and the process-wide pools that results are allocated from.
#pragma once

#include "Core/BlockPool.h"

namespace voxelcut
{

/// Ordinary memory, on huge pages where the system offers them.
BlockPool::Source HostSource();

/// Uninitialised, and in no pool.
Block HostBlock(std::size_t bytes);

template <class T>
Buffer<T> HostArray(std::size_t count)
{
  return Buffer<T>(HostBlock(count * sizeof(T)));
}

std::size_t PhysicalMemoryBytes();

/// A pool for results, which may outlive every filter and even main(). It is never destroyed, and
/// keeps at most an eighth of the machine's memory idle.
BlockPool& MakeResultPool(BlockPool::Source source);

/// The pool of the CPU back end's results.
BlockPool& HostResultPool();

/// Frees the idle memory of all result pools.
void TrimResultPools();

}
