#include "Mesh/WideIds.h"

#include <cstdint>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Mesh/WideIds.cxx"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace voxelcut::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

/// The writing never overtakes the reading. It goes past the cache, which spares fetching the lower
/// half only to overwrite it.
void Widen(std::byte* ids, std::size_t count)
{
  const hn::CappedTag<std::uint64_t, 8> wideTag;
  const hn::Rebind<std::uint32_t, decltype(wideTag)> narrowTag;
  const std::byte* narrow = ids + 4 * count;
  // Close to the end, a store would evict the line that is still being read.
  constexpr std::size_t Tail = 32;
  std::size_t done = 0;
  for (; done + Tail <= count; done += hn::Lanes(wideTag))
  {
    const auto some = hn::LoadU(narrowTag, reinterpret_cast<const std::uint32_t*>(narrow) + done);
    hn::Stream(hn::PromoteTo(wideTag, some), wideTag, reinterpret_cast<std::uint64_t*>(ids) + done);
  }
  hwy::FlushStream();
  for (; done < count; ++done)
  {
    std::uint32_t id = 0;
    std::memcpy(&id, narrow + 4 * done, sizeof(id));
    const std::uint64_t wide = id;
    std::memcpy(ids + 8 * done, &wide, sizeof(wide));
  }
}

}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxelcut
{

HWY_EXPORT(Widen);

void WidenInPlace(std::byte* ids, std::size_t count)
{
  HWY_DYNAMIC_DISPATCH(Widen)(ids, count);
}

}
#endif
