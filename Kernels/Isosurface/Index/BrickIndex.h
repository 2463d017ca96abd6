// The one question that every acceleration structure answers, and what the structures share.
//
// Members that hold a VOXELCUT_LAMBDA are public, and are no constructors, because nvcc demands it.
#pragma once

#include "Isosurface/Passes.h"

#include <cstring>

namespace voxelcut
{

VOXELCUT_HD std::size_t MarkWords(std::uint32_t bricks)
{
  return (std::size_t{ bricks } + 31) / 32;
}

VOXELCUT_HD void MarkBrick(std::uint32_t* marks, std::uint32_t brick)
{
  AtomicOr(marks[brick / 32], 1U << brick % 32);
}

template <class Executor>
class BrickIndex
{
public:
  virtual ~BrickIndex() = default;

  /// Writes one bit per brick: whether it straddles the isovalue.
  virtual void Mark(
    Executor& executor, double isovalue, std::uint32_t* marks, const Progress& progress) const = 0;
};

/// An index over the spans of the bricks.
template <class Executor>
class SpanIndex : public BrickIndex<Executor>
{
public:
  SpanIndex(Executor& executor, const BrickedVolume& volume, const Progress& progress)
    : grid_(volume.grid)
    , spans_(executor.template Scratch<Span>(grid_.Count()))
  {
    MeasureSpans(executor, volume, spans_.Data(), progress);
  }

  const BrickGrid& Grid() const { return grid_; }
  std::uint32_t Count() const { return grid_.Count(); }
  const Span* Spans() const { return spans_.Data(); }

  void ClearMarks(Executor& executor, std::uint32_t* marks) const
  {
    executor.ForEach(
      MarkWords(Count()), [=] VOXELCUT_LAMBDA(std::size_t i) { marks[i] = 0; }, 65536);
  }

  /// The brick numbers, in ascending order of their spans' high or low ends.
  Buffer<std::uint32_t> SortedBricks(Executor& executor, bool byHigh) const
  {
    Buffer<std::uint32_t> sorted = executor.template Scratch<std::uint32_t>(Count());
    const auto keyBuffer = executor.template Scratch<std::uint64_t>(Count());
    std::uint32_t* bricks = sorted.Data();
    std::uint64_t* keys = keyBuffer.Data();
    const Span* spans = Spans();
    executor.ForEach(Count(),
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        // Read as an integer, a double is in order once its sign is dealt with.
        constexpr std::uint64_t Sign = std::uint64_t{ 1 } << 63;
        const double end = byHigh ? spans[i].high : spans[i].low;
        std::uint64_t bits = 0;
        memcpy(&bits, &end, sizeof(bits));
        keys[i] = (bits & Sign) != 0 ? ~bits : bits | Sign;
        bricks[i] = static_cast<std::uint32_t>(i);
      });
    executor.SortByKey(keys, bricks, Count(), 64);
    return sorted;
  }

private:
  BrickGrid grid_;
  Buffer<Span> spans_;
};

/// The first index in [begin, end) for which `holds` is false, given that it is true up to there.
template <class Predicate>
VOXELCUT_HD std::uint32_t PartitionPoint(
  std::uint32_t begin, std::uint32_t end, const Predicate& holds)
{
  while (begin < end)
  {
    const std::uint32_t middle = begin + (end - begin) / 2;
    if (holds(middle))
    {
      begin = middle + 1;
    }
    else
    {
      end = middle;
    }
  }
  return begin;
}

/// The bricks of a tree's leaf, which several lanes test side by side.
struct LeafBricks
{
  const std::uint32_t* bricks;
  const Span* spans;
  std::uint32_t* marks;
  double isovalue;
  unsigned lanes;

  VOXELCUT_HD void Mark(std::uint32_t begin, std::uint32_t end, unsigned lane) const
  {
    for (std::uint32_t i = begin + lane; i < end; i += lanes)
    {
      if (spans[bricks[i]].Straddles(isovalue))
      {
        MarkBrick(marks, bricks[i]);
      }
    }
  }
};

}
