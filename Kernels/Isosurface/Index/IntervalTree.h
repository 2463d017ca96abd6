// A centred interval tree: each node keeps the spans that contain its centre, sorted by both ends.
#pragma once

#include "Isosurface/Index/BrickIndex.h"

namespace voxelcut
{

/// The centres are the sorted high ends of all spans, and the tree is the binary search over them.
/// It is balanced, and every span that is not empty contains a centre: its own high end.
struct CentreWalk
{
  std::uint32_t begin;
  std::uint32_t end;

  VOXELCUT_HD bool Done() const { return begin >= end; }
  VOXELCUT_HD std::uint32_t Node() const { return begin + (end - begin) / 2; }

  VOXELCUT_HD void Descend(bool lower)
  {
    const std::uint32_t node = Node();
    begin = lower ? begin : node + 1;
    end = lower ? node : end;
  }
};

/// The node that keeps a span, or `count` if no isovalue can straddle it.
VOXELCUT_HD std::uint32_t NodeOfSpan(const Span& span, const double* centres, std::uint32_t count)
{
  for (CentreWalk walk = { 0, count }; span.low < span.high && !walk.Done();)
  {
    const double centre = centres[walk.Node()];
    if (span.Straddles(centre))
    {
      return walk.Node();
    }
    walk.Descend(span.high < centre);
  }
  return count;
}

struct BrickRun
{
  const std::uint32_t* bricks;
  std::uint32_t count;
};

struct IntervalSearch
{
  std::uint32_t count;
  const double* centres;
  const std::uint32_t* nodeBegins;
  const std::uint32_t* byLow;
  const std::uint32_t* byHigh;
  const Span* spans;
  double isovalue;

  /// The straddling bricks of the node at `level` of the isovalue's path.
  VOXELCUT_HD BrickRun Run(std::size_t level) const
  {
    CentreWalk walk = { 0, count };
    for (; level > 0 && !walk.Done(); --level)
    {
      walk.Descend(isovalue <= centres[walk.Node()]);
    }
    if (walk.Done())
    {
      return { nullptr, 0 };
    }
    const std::uint32_t begin = nodeBegins[walk.Node()];
    const std::uint32_t end = nodeBegins[walk.Node() + 1];
    if (isovalue <= centres[walk.Node()])
    {
      const auto startsBelow = [&](std::uint32_t i) { return spans[byLow[i]].low < isovalue; };
      return { byLow + begin, PartitionPoint(begin, end, startsBelow) - begin };
    }
    const auto endsBelow = [&](std::uint32_t i) { return spans[byHigh[i]].high < isovalue; };
    const std::uint32_t first = PartitionPoint(begin, end, endsBelow);
    return { byHigh + first, end - first };
  }
};

template <class Executor>
class IntervalTree : public SpanIndex<Executor>
{
public:
  using SpanIndex<Executor>::SpanIndex;

  void Build(Executor& executor, const Progress& progress)
  {
    const std::uint32_t count = this->Count();
    while (count >> levels_ != 0)
    {
      ++levels_;
    }
    byLow_ = this->SortedBricks(executor, false);
    byHigh_ = this->SortedBricks(executor, true);
    progress.Report(1, 2);

    centres_ = executor.template Scratch<double>(count);
    double* centres = centres_.Data();
    const Span* spans = this->Spans();
    const std::uint32_t* byHigh = byHigh_.Data();
    executor.ForEach(
      count, [=] VOXELCUT_LAMBDA(std::size_t i) { centres[i] = spans[byHigh[i]].high; });

    const auto nodeBuffer = executor.template Scratch<std::uint64_t>(count);
    std::uint64_t* nodes = nodeBuffer.Data();
    GroupByNode(executor, byLow_.Data(), nodes);
    GroupByNode(executor, byHigh_.Data(), nodes);

    nodeBegins_ = executor.template Scratch<std::uint32_t>(count + 1);
    std::uint32_t* nodeBegins = nodeBegins_.Data();
    executor.ForEach(count + 1,
      [=] VOXELCUT_LAMBDA(std::size_t node) {
        nodeBegins[node] =
          PartitionPoint(0, count, [&](std::uint32_t i) { return nodes[i] < node; });
      });
    progress.Report();
  }

  /// The sort is stable, so the bricks of each node stay in the order of their ends.
  void GroupByNode(Executor& executor, std::uint32_t* bricks, std::uint64_t* nodes) const
  {
    const std::uint32_t count = this->Count();
    const double* centres = centres_.Data();
    const Span* spans = this->Spans();
    executor.ForEach(count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      { nodes[i] = NodeOfSpan(spans[bricks[i]], centres, count); });
    executor.SortByKey(nodes, bricks, count, levels_);
  }

  void Mark(Executor& executor, double isovalue, std::uint32_t* marks,
    const Progress& /*progress*/) const override
  {
    this->ClearMarks(executor, marks);
    const IntervalSearch search = { this->Count(), centres_.Data(), nodeBegins_.Data(),
      byLow_.Data(), byHigh_.Data(), this->Spans(), isovalue };
    const int levels = levels_;
    const auto runBuffer = executor.template Scratch<BrickRun>(levels);
    BrickRun* runs = runBuffer.Data();
    executor.ForEach(
      levels, [=] VOXELCUT_LAMBDA(std::size_t level) { runs[level] = search.Run(level); });

    // One node can hold most of the answer, so every task takes a share of every run.
    constexpr std::size_t Tasks = Executor::Tasks;
    executor.ForEach(
      Tasks,
      [=] VOXELCUT_LAMBDA(std::size_t task)
      {
        for (int level = 0; level < levels; ++level)
        {
          const BrickRun run = runs[level];
          for (std::size_t i = task * run.count / Tasks; i < (task + 1) * run.count / Tasks; ++i)
          {
            MarkBrick(marks, run.bricks[i]);
          }
        }
      },
      1 + Tasks * 32768 / this->Count());
  }

private:
  int levels_ = 0;
  Buffer<double> centres_;
  Buffer<std::uint32_t> nodeBegins_;
  Buffer<std::uint32_t> byLow_;
  Buffer<std::uint32_t> byHigh_;
};

}
