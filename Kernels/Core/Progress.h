// Progress reports, which are also the points where work can be aborted.
#pragma once

#include "Core/Errors.h"

#include <algorithm>
#include <functional>

namespace voxelcut
{

class Progress
{
public:
  /// Receives 0 to 1, on the calling thread only. Returning false aborts.
  using Callback = std::function<bool(double)>;

  Progress() = default;
  explicit Progress(Callback callback)
    : callback_(std::move(callback))
  {
  }

  /// The part of this task between two of its fractions.
  Progress Part(double from, double to) const
  {
    Progress part = *this;
    part.begin_ = begin_ + from * length_;
    part.length_ = (to - from) * length_;
    return part;
  }

  /// One of `count` equal parts.
  Progress Share(std::size_t number, std::size_t count) const
  {
    const double step = 1 / static_cast<double>(count);
    return Part(step * static_cast<double>(number), step * static_cast<double>(number + 1));
  }

  /// Throws Aborted if the callback says so.
  void Report(std::size_t done = 1, std::size_t total = 1) const
  {
    const double fraction = static_cast<double>(done) / static_cast<double>(total);
    if (callback_ && !callback_(std::min(1.0, begin_ + fraction * length_)))
    {
      throw Aborted();
    }
  }

private:
  Callback callback_;
  double begin_ = 0;
  double length_ = 1;
};

}
