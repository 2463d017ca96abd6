// A region quadtree over span space, whose nodes keep the least low and greatest high below them.
#pragma once

#include "Isosurface/Index/BrickIndex.h"
#include "Isosurface/Index/TreeSearch.h"

namespace voxelcut
{

/// Where a level's nodes start, when the levels are stored one after another.
VOXELCUT_HD std::size_t QuadLevelStart(int level)
{
  return ((std::size_t{ 1 } << 2 * level) - 1) / 3;
}

struct QuadSearch
{
  static constexpr int ChildBits = 2;

  const Span* nodes;
  const std::uint32_t* leafBegins;
  LeafBricks leaves;

  VOXELCUT_HD bool Enter(int level, std::uint64_t code) const
  {
    return nodes[QuadLevelStart(level) + code].Straddles(leaves.isovalue);
  }

  VOXELCUT_HD void Leaf(std::uint64_t code, unsigned lane) const
  {
    leaves.Mark(leafBegins[code], leafBegins[code + 1], lane);
  }
};

/// Both axes are measured in ranks rather than in values. That serves every scalar type, and an
/// outlier cannot crowd all the other bricks into one leaf.
template <class Executor>
class Quadtree : public SpanIndex<Executor>
{
public:
  using SpanIndex<Executor>::SpanIndex;

  void Build(Executor& executor, const Progress& progress)
  {
    constexpr std::uint32_t BricksPerLeaf = 16;
    const std::uint32_t count = this->Count();
    while (count >> 2 * depth_ > BricksPerLeaf)
    {
      ++depth_;
    }
    const std::size_t leafCount = std::size_t{ 1 } << 2 * depth_;

    const auto codeBuffer = executor.template Scratch<std::uint64_t>(count);
    bricks_ = executor.template Scratch<std::uint32_t>(count);
    std::uint64_t* codes = codeBuffer.Data();
    std::uint32_t* bricks = bricks_.Data();
    executor.ForEach(count,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        codes[i] = 0;
        bricks[i] = static_cast<std::uint32_t>(i);
      });
    AddAxisToCodes(executor, 0, codes);
    AddAxisToCodes(executor, 1, codes);
    progress.Report(2, 3);
    executor.SortByKey(codes, bricks, count, 2 * depth_ + 1);

    leafBegins_ = executor.template Scratch<std::uint32_t>(leafCount + 1);
    std::uint32_t* leafBegins = leafBegins_.Data();
    executor.ForEach(leafCount + 1,
      [=] VOXELCUT_LAMBDA(std::size_t leaf) {
        leafBegins[leaf] =
          PartitionPoint(0, count, [&](std::uint32_t i) { return codes[i] < leaf; });
      });
    MeasureNodes(executor);
    progress.Report();
  }

  /// Interleaves the brick's column (axis 0, by low) or row (axis 1, by high) into its leaf's code.
  void AddAxisToCodes(Executor& executor, int axis, std::uint64_t* codes) const
  {
    const Buffer<std::uint32_t> sortedBuffer = this->SortedBricks(executor, axis == 1);
    const std::uint32_t* sorted = sortedBuffer.Data();
    const std::uint32_t count = this->Count();
    const int depth = depth_;
    executor.ForEach(count,
      [=] VOXELCUT_LAMBDA(std::size_t rank)
      {
        const std::uint64_t cell = (rank << depth) / count;
        std::uint64_t spread = 0;
        for (int bit = 0; bit < depth; ++bit)
        {
          spread |= (cell >> bit & 1U) << (2 * bit + axis);
        }
        codes[sorted[rank]] |= spread;
      });
  }

  void MeasureNodes(Executor& executor)
  {
    nodes_ = executor.template Scratch<Span>(QuadLevelStart(depth_ + 1));
    const std::uint32_t* leafBegins = leafBegins_.Data();
    const std::uint32_t* bricks = bricks_.Data();
    const Span* spans = this->Spans();
    for (int level = depth_; level >= 0; --level)
    {
      Span* nodes = nodes_.Data() + QuadLevelStart(level);
      const Span* children = nodes_.Data() + QuadLevelStart(level + 1);
      const bool isLeaf = level == depth_;
      executor.ForEach(std::size_t{ 1 } << 2 * level,
        [=] VOXELCUT_LAMBDA(std::size_t code)
        {
          Span span;
          const std::size_t end = isLeaf ? leafBegins[code + 1] : 4 * code + 4;
          for (std::size_t i = isLeaf ? leafBegins[code] : 4 * code; i < end; ++i)
          {
            span.Include(isLeaf ? spans[bricks[i]] : children[i]);
          }
          nodes[code] = span;
        });
    }
  }

  void Mark(Executor& executor, double isovalue, std::uint32_t* marks,
    const Progress& /*progress*/) const override
  {
    this->ClearMarks(executor, marks);
    const LeafBricks leaves = { bricks_.Data(), this->Spans(), marks, isovalue, Executor::Lanes };
    SearchTree(
      executor, QuadSearch{ nodes_.Data(), leafBegins_.Data(), leaves }, depth_, Executor::Lanes);
  }

private:
  int depth_ = 0;
  Buffer<Span> nodes_;
  Buffer<std::uint32_t> leafBegins_;
  Buffer<std::uint32_t> bricks_;
};

}
