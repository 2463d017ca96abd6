#include "Core/HostMemory.h"

#include "Core/Errors.h"
#include "Core/Machine.h"

#include <malloc.h>
#include <sys/mman.h>

#include <cstdlib>
#include <vector>

namespace voxelcut
{
namespace
{

constexpr std::size_t PageBytes = 4096;
constexpr std::size_t HugePageBytes = std::size_t{ 2 } << 20;
constexpr std::size_t LeastPooledBytes = std::size_t{ 256 } << 10;
/// Pooled memory has the Block that owns it in front.
constexpr std::size_t OwnerBytes = 64;

/// The system would grant more than there is, and kill the process on first touch.
bool MakeRoomFor(std::size_t bytes)
{
  if (bytes <= SpareMemoryBytes())
  {
    return true;
  }
  ReturnIdleMemory();
  return bytes <= SpareMemoryBytes();
}

std::byte* Allocate(std::size_t bytes)
{
  const bool huge = bytes >= HugePageBytes / 2;
  const std::size_t alignment = huge ? HugePageBytes : PageBytes;
  const std::size_t rounded =
    ExactAllocations() ? bytes : (bytes + alignment - 1) / alignment * alignment;
  void* data = nullptr;
  if ((huge && !MakeRoomFor(bytes)) || posix_memalign(&data, alignment, rounded) != 0)
  {
    throw OutOfMemory(Message("Could not allocate ", Mebibytes(bytes),
      " MiB of main memory. Use a smaller volume, or for a surface an isovalue clear of the "
      "noise."));
  }
#ifdef MADV_HUGEPAGE
  if (huge)
  {
    madvise(data, rounded, MADV_HUGEPAGE);
  }
#endif
  return static_cast<std::byte*>(data);
}

struct ResultPools
{
  std::mutex mutex;
  std::vector<std::shared_ptr<BlockPool>> pools;
};

ResultPools& AllResultPools()
{
  // Never destroyed: at exit the CUDA runtime may be gone, and results may still be alive.
  static auto* const all = new ResultPools;
  return *all;
}

}

BlockPool::Source HostSource()
{
  return { Allocate, [](std::byte* data, std::size_t) { std::free(data); } };
}

Block HostBlock(std::size_t bytes)
{
  return std::make_shared<BlockPool>(HostSource(), 0, 0)->Acquire(bytes);
}

BlockPool& MakeResultPool(BlockPool::Source source)
{
  ResultPools& all = AllResultPools();
  const std::lock_guard lock(all.mutex);
  all.pools.push_back(
    std::make_shared<BlockPool>(std::move(source), 0.25, UsableMemoryBytes() / 8));
  return *all.pools.back();
}

BlockPool& HostResultPool()
{
  static BlockPool& pool = MakeResultPool(HostSource());
  return pool;
}

void TrimResultPools()
{
  ResultPools& all = AllResultPools();
  const std::lock_guard lock(all.mutex);
  for (const auto& pool : all.pools)
  {
    pool->Trim();
  }
}

void ReturnIdleMemory()
{
  TrimResultPools();
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void* AllocatePooled(std::size_t bytes)
{
  if (bytes < LeastPooledBytes)
  {
    return ::operator new(bytes);
  }
  Block block = HostResultPool().Acquire(OwnerBytes + bytes);
  std::byte* start = block.get();
  new (start) Block(std::move(block));
  return start + OwnerBytes;
}

void ReleasePooled(void* data, std::size_t bytes) noexcept
{
  if (bytes < LeastPooledBytes)
  {
    ::operator delete(data);
    return;
  }
  auto* owner = reinterpret_cast<Block*>(static_cast<std::byte*>(data) - OwnerBytes);
  const Block block = std::move(*owner);
  std::destroy_at(owner);
}

}
