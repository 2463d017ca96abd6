// The least and greatest values of an array, found a part at a time by the pass that writes it.
#pragma once

#include "Core/Threads.h"

#include <cmath>
#include <mutex>
#include <vector>

namespace voxelcut
{

/// NaN is never part of a range.
struct Range
{
  double low = HUGE_VAL;
  double high = -HUGE_VAL;

  bool IsEmpty() const { return low > high; }
  bool ReachesInfinity() const { return low == -HUGE_VAL || high == HUGE_VAL; }

  void Include(const Range& other)
  {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
};

struct Extremes
{
  Range all;
  Range finite;

  void Include(const Extremes& other)
  {
    all.Include(other.all);
    finite.Include(other.finite);
  }
};

/// Of the tuples seen so far.
struct Ranges
{
  Ranges(ScalarType valueType, int componentCount)
    : type(valueType)
    , components(componentCount)
  {
  }

  /// Takes in tuples that lie side by side, on this thread.
  void Include(const void* tuples, std::size_t count);
  void Include(const Ranges& other);

  ScalarType type;
  std::vector<Extremes> components;
  Extremes squaredLength; ///< Summed in double. It stays empty for a single component.
};

/// Collects the ranges of an array that several threads write.
class RangeFinder
{
public:
  RangeFinder(ScalarType type, int components)
    : found_(type, components)
  {
  }

  /// Best called while the tuples are still in the cache.
  void Include(const void* tuples, std::size_t count);
  void Include(const Ranges& part);

  /// Once all threads are done.
  const Ranges& Found() const { return found_; }

private:
  std::mutex mutex_;
  Ranges found_;
};

/// Where a pass writes an array, and what it reports the values to, if anything.
struct Destination
{
  void* values;
  RangeFinder* ranges = nullptr;

  void Report(const void* tuples, std::size_t count) const
  {
    if (ranges != nullptr)
    {
      ranges->Include(tuples, count);
    }
  }
};

/// A pass of its own, for an array whose writer could not keep track.
Ranges FindRanges(
  const void* tuples, std::size_t count, ScalarType type, int components, const Threads& threads);

}
