// The two flat searches: over stored spans, and over the samples themselves.
#pragma once

#include "Isosurface/Index/BrickIndex.h"

namespace voxelcut
{

/// Tests the span of every brick.
template <class Executor>
class BrickList : public SpanIndex<Executor>
{
public:
  using SpanIndex<Executor>::SpanIndex;

  void Mark(Executor& executor, double isovalue, std::uint32_t* marks,
    const Progress& /*progress*/) const override
  {
    const Span* spans = this->Spans();
    const std::size_t count = this->Count();
    // A byte to a worker needs no atomics, and on a GPU reads just one cache line.
    auto* bytes = reinterpret_cast<std::uint8_t*>(marks);
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
    executor.ForEach(
      4 * MarkWords(this->Count()),
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        unsigned bits = 0;
        for (std::size_t bit = 0; bit < 8; ++bit)
        {
          const std::size_t brick = 8 * i + bit;
          const Span span = brick < count ? spans[brick] : Span();
          bits |= (span.Straddles(isovalue) ? 1U : 0U) << bit;
        }
        bytes[i] = static_cast<std::uint8_t>(bits);
      },
      2048);
  }
};

/// Brute force: keeps nothing, and reads every sample for every isovalue.
template <class Executor>
class NoIndex : public BrickIndex<Executor>
{
public:
  explicit NoIndex(const BrickedVolume& volume)
    : volume_(volume)
  {
  }

  void Mark(Executor& executor, double isovalue, std::uint32_t* marks,
    const Progress& progress) const override
  {
    BrickList<Executor>(executor, volume_, progress).Mark(executor, isovalue, marks, progress);
  }

private:
  BrickedVolume volume_;
};

}
