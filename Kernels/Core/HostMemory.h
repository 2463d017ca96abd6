// Host memory, and the process-wide pools that results are allocated from.
#pragma once

#include "Core/BlockPool.h"

#include <vector>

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

/// A pool for results, which may outlive every filter and even main(). It is never destroyed, and
/// keeps at most an eighth of the usable memory idle.
BlockPool& MakeResultPool(BlockPool::Source source);

/// The pool of the CPU back end's results.
BlockPool& HostResultPool();

template <class T>
Buffer<T> PooledArray(std::size_t count)
{
  return Buffer<T>(HostResultPool().Acquire(count * sizeof(T)));
}

/// Frees the idle memory of all result pools.
void TrimResultPools();

/// The same, and has the allocator give the system what it keeps of freed blocks.
void ReturnIdleMemory();

/// Large sizes come from HostResultPool.
void* AllocatePooled(std::size_t bytes);
void ReleasePooled(void* data, std::size_t bytes) noexcept;

/// For large vectors that every update makes anew. Elements given no value are left unset, so that
/// several threads can be the first to write them.
template <class T>
struct PooledAllocator
{
  using value_type = T;

  PooledAllocator() = default;
  template <class Other>
  explicit PooledAllocator(const PooledAllocator<Other>& /*other*/)
  {
  }

  T* allocate(std::size_t count) { return static_cast<T*>(AllocatePooled(count * sizeof(T))); }
  void deallocate(T* data, std::size_t count) { ReleasePooled(data, count * sizeof(T)); }
  template <class Element>
  void construct(Element* place)
  {
    new (place) Element;
  }
  bool operator==(const PooledAllocator& /*other*/) const { return true; }
  bool operator!=(const PooledAllocator& /*other*/) const { return false; }
};

template <class T>
using PooledVector = std::vector<T, PooledAllocator<T>>;

}
