// Keeps freed memory for the next update: fresh pages cost more than the work done in them.
#pragma once

#include "Core/Buffer.h"

#include <cstdint>
#include <functional>
#include <list>
#include <mutex>

namespace voxelcut
{

/// Thread-safe. Create it with std::make_shared; blocks keep their pool alive.
///
/// With VOXELCUT_EXACT_ALLOCATIONS=1 in the environment, nothing is padded or reused, so that
/// sanitizers see the true bounds and lifetime of each buffer.
class BlockPool : public std::enable_shared_from_this<BlockPool>
{
public:
  struct Source
  {
    std::function<std::byte*(std::size_t)> allocate; ///< Throws OutOfMemory.
    std::function<void(std::byte*, std::size_t)> release;
  };

  /// New blocks are larger than asked by the share `headroom`, to serve a slightly larger request.
  BlockPool(Source source, double headroom, std::size_t idleLimit = SIZE_MAX);
  ~BlockPool();
  BlockPool(const BlockPool&) = delete;
  BlockPool& operator=(const BlockPool&) = delete;

  Block Acquire(std::size_t bytes);

  /// Frees every block that is not in use.
  void Trim();

  /// The most that the pool has held, idle blocks included.
  std::size_t PeakBytes() const;

private:
  struct Slot
  {
    std::byte* data;
    std::size_t bytes;
  };
  // Slots move between lists by splicing, so giving one back never allocates.
  using Slots = std::list<Slot>;

  Slot Allocate(std::size_t bytes);
  void GiveBack(Slots::iterator slot);
  Slots::iterator Free(Slots::iterator slot);

  Source source_;
  double headroom_;
  std::size_t idleLimit_;
  mutable std::mutex mutex_;
  Slots idle_; // Oldest first.
  Slots lent_;
  std::size_t idleBytes_ = 0;
  std::size_t heldBytes_ = 0;
  std::size_t peakBytes_ = 0;
};

/// Copies of the result share one limit, or none if it is 0. `owner` is "CPU" or "GPU".
BlockPool::Source Limited(const BlockPool::Source& source, std::size_t limit, const char* owner);

/// Whether VOXELCUT_EXACT_ALLOCATIONS is set.
bool ExactAllocations();

}
