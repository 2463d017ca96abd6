#include "Core/Ranges.h"

#include "Core/Portability.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Core/Ranges.cxx"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace voxelcut::HWY_NAMESPACE
{

/// Running extremes, one pair to a lane, which the compiler keeps in this target's registers.
template <class T, int Count>
class Lanes
{
public:
  Lanes()
  {
    using Limits = std::numeric_limits<T>;
    for (int lane = 0; lane < Count; ++lane)
    {
      lows_[lane] = Limits::has_infinity ? Limits::infinity() : Limits::max();
      highs_[lane] = Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
    }
  }

  /// Comparisons with NaN are false, which leaves it out.
  VOXELCUT_HD void Include(const T* __restrict values, int count = Count)
  {
#pragma GCC unroll 1
    for (int lane = 0; lane < count; ++lane)
    {
      lows_[lane] = values[lane] < lows_[lane] ? values[lane] : lows_[lane];
      highs_[lane] = values[lane] > highs_[lane] ? values[lane] : highs_[lane];
    }
  }

  Range Of(int first, int step) const
  {
    T low = lows_[first];
    T high = highs_[first];
    for (int lane = first; lane < Count; lane += step)
    {
      low = lows_[lane] < low ? lows_[lane] : low;
      high = highs_[lane] > high ? highs_[lane] : high;
    }
    return { static_cast<double>(low), static_cast<double>(high) };
  }

private:
  alignas(64) T lows_[Count];
  alignas(64) T highs_[Count];
};

/// Gives each component's range, and then that of the squared length.
template <int Components, class T>
void FindQuickly(const T* values, std::size_t count, Range* ranges)
{
  constexpr int Tuples = 128 / sizeof(T);
  Lanes<T, Tuples * Components> lanes;
  Lanes<double, Components == 1 ? 1 : Tuples> lengths;
  const auto include = [&](const T* first, int tuples) __attribute__((always_inline))
  {
    lanes.Include(first, tuples * Components);
    if constexpr (Components > 1)
    {
      double squares[Tuples];
      for (int i = 0; i < tuples; ++i)
      {
        const auto x = static_cast<double>(first[Components * i]);
        const auto y = static_cast<double>(first[Components * i + 1]);
        const auto z = Components == 3 ? static_cast<double>(first[Components * i + 2]) : 0;
        squares[i] = x * x + y * y + z * z;
      }
      lengths.Include(squares, tuples);
    }
  };
  for (; count >= Tuples; count -= Tuples, values += Tuples * Components)
  {
    include(values, Tuples);
  }
  include(values, static_cast<int>(count));
  for (int component = 0; component < Components; ++component)
  {
    ranges[component] = lanes.Of(component, Components);
  }
  ranges[Components] = lengths.Of(0, 1);
}

/// Serves greys, and the vectors, labels and colours of a mesh. Returns false for anything else.
bool FindCommonRanges(
  const void* tuples, std::size_t count, ScalarType type, std::size_t components, Range* ranges)
{
  if (components == 1)
  {
    DispatchScalarType(type,
      [&](auto zero)
      { FindQuickly<1>(static_cast<const decltype(zero)*>(tuples), count, ranges); });
  }
  else if (components == 3 && type == ScalarType::Float32)
  {
    FindQuickly<3>(static_cast<const float*>(tuples), count, ranges);
  }
  else if (components == 3 && type == ScalarType::Float64)
  {
    FindQuickly<3>(static_cast<const double*>(tuples), count, ranges);
  }
  else if (components == 3 && type == ScalarType::UInt8)
  {
    FindQuickly<3>(static_cast<const std::uint8_t*>(tuples), count, ranges);
  }
  else if (components == 2 && type == ScalarType::UInt8)
  {
    FindQuickly<2>(static_cast<const std::uint8_t*>(tuples), count, ranges);
  }
  else if (components == 2 && type == ScalarType::UInt16)
  {
    FindQuickly<2>(static_cast<const std::uint16_t*>(tuples), count, ranges);
  }
  else
  {
    return false;
  }
  return true;
}

}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxelcut
{
namespace
{

HWY_EXPORT(FindCommonRanges);

void IncludeValue(Extremes& extremes, double value)
{
  if (!std::isnan(value))
  {
    const Range range = { value, value };
    extremes.Include({ range, std::isinf(value) ? Range() : range });
  }
}

template <class T>
void IncludeOneByOne(const T* values, std::size_t count, Ranges& ranges)
{
  for (std::size_t tuple = 0; tuple < count; ++tuple)
  {
    double square = 0;
    for (Extremes& component : ranges.components)
    {
      const auto value = static_cast<double>(*values++);
      IncludeValue(component, value);
      square += value * value;
    }
    IncludeValue(ranges.squaredLength, ranges.components.size() > 1 ? square : NAN);
  }
}

}

void Ranges::Include(const void* tuples, std::size_t count)
{
  if (count == 0)
  {
    return;
  }
  // Infinities are rare, so only the parts that have one are read again for their finite range.
  Range found[4];
  if (HWY_DYNAMIC_DISPATCH(FindCommonRanges)(tuples, count, type, components.size(), found) &&
    std::none_of(found, found + 4, std::mem_fn(&Range::ReachesInfinity)))
  {
    for (std::size_t i = 0; i <= components.size(); ++i)
    {
      (i < components.size() ? components[i] : squaredLength).Include({ found[i], found[i] });
    }
    return;
  }
  DispatchScalarType(type,
    [&](auto zero) { IncludeOneByOne(static_cast<const decltype(zero)*>(tuples), count, *this); });
}

void Ranges::Include(const Ranges& other)
{
  for (std::size_t i = 0; i < components.size(); ++i)
  {
    components[i].Include(other.components[i]);
  }
  squaredLength.Include(other.squaredLength);
}

void RangeFinder::Include(const void* tuples, std::size_t count)
{
  Ranges part(found_.type, static_cast<int>(found_.components.size()));
  part.Include(tuples, count);
  Include(part);
}

void RangeFinder::Include(const Ranges& part)
{
  const std::lock_guard lock(mutex_);
  found_.Include(part);
}

Ranges FindRanges(
  const void* tuples, std::size_t count, ScalarType type, int components, const Threads& threads)
{
  const std::size_t tupleBytes = SizeOf(type) * components;
  RangeFinder finder(type, components);
  threads.ForRanges(count, 1 + (std::size_t{ 1 } << (components == 1 ? 18 : 16)) / tupleBytes,
    [&](std::size_t begin, std::size_t end)
    { finder.Include(static_cast<const std::byte*>(tuples) + begin * tupleBytes, end - begin); });
  return finder.Found();
}

}
#endif
