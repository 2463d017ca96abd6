// A balanced k-d tree in span space, split at the median low and the median high in turn.
#pragma once

#include "Isosurface/Index/BrickIndex.h"
#include "Isosurface/Index/TreeSearch.h"

namespace voxelcut
{

/// The nodes of a level cut the list of bricks into equal ranges, so no range is stored.
struct KdShape
{
  std::uint32_t count;

  VOXELCUT_HD std::uint32_t Begin(int level, std::uint64_t code) const
  {
    return static_cast<std::uint32_t>(code * count >> level);
  }

  VOXELCUT_HD std::uint64_t NodeAt(int level, std::uint64_t position) const
  {
    return (((position + 1) << level) - 1) / count;
  }

  VOXELCUT_HD static std::uint64_t SplitSlot(int level, std::uint64_t code)
  {
    return (std::uint64_t{ 1 } << level) + code;
  }

  VOXELCUT_HD static bool SplitsOnHigh(int level) { return level % 2 == 1; }
};

struct KdSearch
{
  static constexpr int ChildBits = 1;

  KdShape shape;
  int depth;
  const double* splits;
  LeafBricks leaves;

  VOXELCUT_HD bool Enter(int level, std::uint64_t code) const
  {
    if (level == 0)
    {
      return true;
    }
    const double split = splits[KdShape::SplitSlot(level - 1, code >> 1)];
    const bool upper = (code & 1U) != 0;
    return KdShape::SplitsOnHigh(level - 1) ? upper || leaves.isovalue <= split
                                            : !upper || split < leaves.isovalue;
  }

  VOXELCUT_HD void Leaf(std::uint64_t code, unsigned lane) const
  {
    leaves.Mark(shape.Begin(depth, code), shape.Begin(depth, code + 1), lane);
  }
};

template <class Executor>
class KdTree : public SpanIndex<Executor>
{
public:
  using SpanIndex<Executor>::SpanIndex;

  /// Sorts once by each coordinate. Halving one list then gives a level's medians, and a stable
  /// partition of the other keeps it sorted within the new nodes.
  void Build(Executor& executor, const Progress& progress)
  {
    constexpr std::uint32_t LeafSize = 32;
    while (this->Count() >> depth_ > LeafSize)
    {
      ++depth_;
    }
    splits_ = executor.template Scratch<double>(KdShape::SplitSlot(depth_, 0));
    bricks_ = this->SortedBricks(executor, KdShape::SplitsOnHigh(0));
    Buffer<std::uint32_t> other = this->SortedBricks(executor, KdShape::SplitsOnHigh(1));
    for (int level = 0; level < depth_; ++level)
    {
      other = SplitLevel(executor, level, other.Data());
      std::swap(bricks_, other);
      progress.Report(level + 1, depth_);
    }
  }

  /// Splits each node in the middle of bricks_, and returns `other` partitioned to match.
  Buffer<std::uint32_t> SplitLevel(Executor& executor, int level, const std::uint32_t* other)
  {
    const KdShape shape = { this->Count() };
    const auto sideBuffer = executor.template Scratch<std::uint8_t>(shape.count);
    const auto sumBuffer = executor.template Scratch<std::uint32_t>(shape.count);
    Buffer<std::uint32_t> result = executor.template Scratch<std::uint32_t>(shape.count);
    std::uint8_t* isUpper = sideBuffer.Data();
    std::uint32_t* uppersBefore = sumBuffer.Data();
    std::uint32_t* partitioned = result.Data();
    const std::uint32_t* sorted = bricks_.Data();
    const Span* spans = this->Spans();
    double* splits = splits_.Data();

    executor.ForEach(shape.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        const std::uint64_t node = shape.NodeAt(level, i);
        const std::uint32_t middle = shape.Begin(level + 1, 2 * node + 1);
        isUpper[sorted[i]] = i >= middle ? 1 : 0;
        if (i == middle)
        {
          const Span& median = spans[sorted[i]];
          splits[KdShape::SplitSlot(level, node)] =
            KdShape::SplitsOnHigh(level) ? median.high : median.low;
        }
      });
    executor.ForEach(
      shape.count, [=] VOXELCUT_LAMBDA(std::size_t i) { uppersBefore[i] = isUpper[other[i]]; });
    executor.ExclusiveScan(uppersBefore, shape.count);
    executor.ForEach(shape.count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        const std::uint64_t node = shape.NodeAt(level, i);
        const std::uint32_t uppers = uppersBefore[i] - uppersBefore[shape.Begin(level, node)];
        const std::size_t middle = shape.Begin(level + 1, 2 * node + 1);
        partitioned[isUpper[other[i]] != 0 ? middle + uppers : i - uppers] = other[i];
      });
    return result;
  }

  void Mark(Executor& executor, double isovalue, std::uint32_t* marks,
    const Progress& /*progress*/) const override
  {
    this->ClearMarks(executor, marks);
    const LeafBricks leaves = { bricks_.Data(), this->Spans(), marks, isovalue, Executor::Lanes };
    SearchTree(executor, KdSearch{ { this->Count() }, depth_, splits_.Data(), leaves }, depth_,
      Executor::Lanes);
  }

private:
  int depth_ = 0;
  Buffer<double> splits_;
  Buffer<std::uint32_t> bricks_;
};

}
