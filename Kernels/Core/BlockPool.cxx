#include "Core/BlockPool.h"

#include "Core/Errors.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace voxelcut
{
namespace
{
constexpr std::size_t MaxIdleBlocks = 64;
constexpr std::size_t ToleratedWaste = 4096;
}

bool ExactAllocations()
{
  static const bool exact = []
  {
    const char* value = std::getenv("VOXELCUT_EXACT_ALLOCATIONS");
    return value != nullptr && std::string_view(value) == "1";
  }();
  return exact;
}

BlockPool::Source Limited(const BlockPool::Source& source, std::size_t limit, const char* owner)
{
  if (limit == 0)
  {
    return source;
  }
  // A block may be freed by another thread than made it.
  const auto held = std::make_shared<std::atomic<std::size_t>>(0);
  const auto allocate = [=](std::size_t bytes)
  {
    if (*held + bytes > limit)
    {
      throw OverTheLimit(Message("The ", owner), *held + bytes, limit);
    }
    std::byte* data = source.allocate(bytes);
    *held += bytes;
    return data;
  };
  const auto release = [=](std::byte* data, std::size_t bytes)
  {
    source.release(data, bytes);
    *held -= bytes;
  };
  return { allocate, release };
}

BlockPool::BlockPool(Source source, double headroom, std::size_t idleLimit)
  : source_(std::move(source))
  , headroom_(ExactAllocations() ? 0 : headroom)
  , idleLimit_(ExactAllocations() ? 0 : idleLimit)
{
}

BlockPool::~BlockPool()
{
  Trim();
}

Block BlockPool::Acquire(std::size_t bytes)
{
  if (bytes == 0)
  {
    return nullptr;
  }
  std::unique_lock lock(mutex_);
  auto best = idle_.end();
  for (auto slot = idle_.begin(); slot != idle_.end(); ++slot)
  {
    const bool fits = slot->bytes >= bytes && slot->bytes / 3 <= bytes + ToleratedWaste;
    if (fits && (best == idle_.end() || slot->bytes < best->bytes))
    {
      best = slot;
    }
  }

  if (best != idle_.end())
  {
    idleBytes_ -= best->bytes;
    lent_.splice(lent_.end(), idle_, best);
  }
  else
  {
    // A block just too small was most likely this request's predecessor, and is now outgrown.
    const auto outgrown = std::find_if(idle_.begin(), idle_.end(),
      [&](const Slot& slot) { return slot.bytes < bytes && slot.bytes > bytes / 2; });
    if (outgrown != idle_.end())
    {
      Free(outgrown);
    }
    // Allocating can be slow and can run threads, so it happens outside the lock.
    lock.unlock();
    Slots fresh(1);
    fresh.front() = Allocate(bytes);
    lock.lock();
    best = fresh.begin();
    heldBytes_ += best->bytes;
    peakBytes_ = std::max(peakBytes_, heldBytes_);
    lent_.splice(lent_.end(), fresh);
  }
  lock.unlock();
  // A weak pointer to the block keeps its deleter alive, and must not keep the pool too.
  return { best->data, [pool = shared_from_this(), best](std::byte*) mutable {
            std::exchange(pool, nullptr)->GiveBack(best);
          } };
}

BlockPool::Slot BlockPool::Allocate(std::size_t bytes)
{
  try
  {
    const auto padded = bytes + static_cast<std::size_t>(headroom_ * static_cast<double>(bytes));
    return { source_.allocate(padded), padded };
  }
  catch (const OutOfMemory&)
  {
    Trim();
    return { source_.allocate(bytes), bytes };
  }
}

void BlockPool::GiveBack(Slots::iterator slot)
{
  const std::lock_guard lock(mutex_);
  idleBytes_ += slot->bytes;
  idle_.splice(idle_.end(), lent_, slot);
  if (slot->bytes > idleLimit_)
  {
    Free(slot);
  }
  while (idleBytes_ > idleLimit_ || idle_.size() > MaxIdleBlocks)
  {
    Free(idle_.begin());
  }
}

BlockPool::Slots::iterator BlockPool::Free(Slots::iterator slot)
{
  source_.release(slot->data, slot->bytes);
  idleBytes_ -= slot->bytes;
  heldBytes_ -= slot->bytes;
  return idle_.erase(slot);
}

void BlockPool::Trim()
{
  const std::lock_guard lock(mutex_);
  for (auto slot = idle_.begin(); slot != idle_.end();)
  {
    slot = Free(slot);
  }
}

std::size_t BlockPool::PeakBytes() const
{
  const std::lock_guard lock(mutex_);
  return peakBytes_;
}

}
