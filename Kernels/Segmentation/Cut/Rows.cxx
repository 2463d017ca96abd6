#include "Segmentation/Cut/Rows.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Segmentation/Cut/Rows.cxx"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace voxelcut::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

std::int64_t ClampAndSum(std::int32_t* terminals, int count)
{
  // This many cannot overflow a sum of 32 bits.
  constexpr int Stretch = INT32_MAX / MaxTerminal / TileSide * TileSide;
  const hn::CappedTag<std::int32_t, TileSide> tag;
  const auto zero = hn::Zero(tag);
  std::int64_t total = 0;
  for (; count > 0; count -= Stretch)
  {
    auto sums = zero;
    for (const std::int32_t* end = terminals + std::min(count, Stretch); terminals != end;
         terminals += hn::Lanes(tag))
    {
      const auto clamped = hn::Min(
        hn::Max(hn::LoadU(tag, terminals), hn::Set(tag, -MaxTerminal)), hn::Set(tag, MaxTerminal));
      hn::StoreU(clamped, tag, terminals);
      sums = hn::Add(sums, hn::Max(clamped, zero));
    }
    total += hn::GetLane(hn::SumOfLanes(tag, sums));
  }
  return total;
}

void StreamRows(const void* rows, std::size_t valueBytes, int count, void* first)
{
  const hn::CappedTag<std::uint32_t, 4> tag;
  const std::size_t rowWords = TileSide * valueBytes / sizeof(std::uint32_t);
  for (int tile = 0; tile < count; ++tile)
  {
    auto* to = static_cast<std::uint32_t*>(first) + FlowGraph::First(tile) / TileSide * rowWords;
    for (int row = 0; row < TileSide; ++row, to += rowWords)
    {
      const auto* from = static_cast<const std::uint32_t*>(rows) + (row * count + tile) * rowWords;
      for (std::size_t word = 0; word < rowWords; word += hn::Lanes(tag))
      {
        hn::Stream(hn::LoadU(tag, from + word), tag, to + word);
      }
    }
  }
}

}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxelcut
{

HWY_EXPORT(ClampAndSum);
HWY_EXPORT(StreamRows);

std::int64_t ClampTerminals(std::int32_t* terminals, int count)
{
  return HWY_DYNAMIC_DISPATCH(ClampAndSum)(terminals, count);
}

void SpreadOverTiles(const void* rows, std::size_t valueBytes, int count, void* first)
{
  HWY_DYNAMIC_DISPATCH(StreamRows)(rows, valueBytes, count, first);
}

void FinishSpreading()
{
  hwy::FlushStream();
}

}
#endif
