#include "Core/HostMemory.h"

#include "Core/Errors.h"

#include <gtest/gtest.h>

namespace voxelcut
{
namespace
{

constexpr std::size_t Megabyte = 1000000;

class Pool : public testing::Test
{
protected:
  void SetUp() override
  {
    if (ExactAllocations())
    {
      GTEST_SKIP() << "Pooling is turned off.";
    }
  }

  std::shared_ptr<BlockPool> Make(std::size_t idleLimit, std::size_t capacity = SIZE_MAX)
  {
    const auto allocate = [this, capacity](std::size_t bytes)
    {
      if (held + bytes > capacity)
      {
        throw OutOfMemory("full");
      }
      held += bytes;
      return HostSource().allocate(bytes);
    };
    const auto release = [this](std::byte* data, std::size_t bytes)
    {
      held -= bytes;
      HostSource().release(data, bytes);
    };
    return std::make_shared<BlockPool>(BlockPool::Source{ allocate, release }, 0.25, idleLimit);
  }

  std::size_t held = 0;
};

TEST_F(Pool, ReusesABlockOnlyAfterItsLastOwnerDies)
{
  const auto pool = Make(SIZE_MAX);
  Block first = pool->Acquire(Megabyte);
  Block copy = first;
  const std::byte* address = first.get();
  first.reset();
  const Block second = pool->Acquire(Megabyte);
  EXPECT_NE(second.get(), address);
  copy.reset();
  EXPECT_EQ(pool->Acquire(Megabyte + 1000).get(), address);
}

TEST_F(Pool, KeepsNoMoreIdleMemoryThanItsLimit)
{
  const auto pool = Make(3 * Megabyte);
  std::vector<Block> blocks(10);
  std::generate(blocks.begin(), blocks.end(), [&] { return pool->Acquire(Megabyte); });
  blocks.clear();
  EXPECT_EQ(held, 2 * Megabyte * 5 / 4);
  pool->Trim();
  EXPECT_EQ(held, 0U);
}

TEST_F(Pool, DropsBlocksThatAGrowingRequestLeftBehind)
{
  const auto pool = Make(SIZE_MAX);
  for (std::size_t bytes = Megabyte; bytes < 20 * Megabyte; bytes += bytes / 10)
  {
    pool->Acquire(bytes);
    EXPECT_LE(held, bytes * 5 / 4);
  }
}

TEST_F(Pool, GivesUpIdleBlocksAndHeadroomBeforeFailing)
{
  const auto pool = Make(SIZE_MAX, 10 * Megabyte);
  pool->Acquire(Megabyte);
  EXPECT_NE(pool->Acquire(10 * Megabyte), nullptr);
  EXPECT_THROW(pool->Acquire(11 * Megabyte), OutOfMemory);
}

TEST_F(Pool, ABlockMayOutliveItsPool)
{
  Block block = Make(SIZE_MAX)->Acquire(Megabyte);
  EXPECT_GE(held, Megabyte);
  block.reset();
  EXPECT_EQ(held, 0U);
}

}
}
