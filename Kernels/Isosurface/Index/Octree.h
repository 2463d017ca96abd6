// A min-max octree over the volume, whose leaves are the bricks.
#pragma once

#include "Isosurface/Index/BrickIndex.h"
#include "Isosurface/Index/TreeSearch.h"

namespace voxelcut
{

/// A level stores only the nodes that overlap the volume, as a 3D array.
struct OctreeLevel
{
  const Span* spans;
  Int3 size;

  VOXELCUT_HD std::size_t Count() const
  {
    return static_cast<std::size_t>(size.x) * size.y * size.z;
  }

  VOXELCUT_HD std::uint32_t Number(const Int3& node) const
  {
    return static_cast<std::uint32_t>((node.z * size.y + node.y) * size.x + node.x);
  }

  VOXELCUT_HD Span At(const Int3& node) const
  {
    return node.x < size.x && node.y < size.y && node.z < size.z ? spans[Number(node)] : Span();
  }
};

/// Undoes the interleaving of a node's coordinates in its code.
VOXELCUT_HD Int3 OctreeNode(std::uint64_t code)
{
  const auto everyThirdBit = [](std::uint64_t bits)
  {
    bits &= 0x1249249249249249;
    bits = (bits | bits >> 2) & 0x10c30c30c30c30c3;
    bits = (bits | bits >> 4) & 0x100f00f00f00f00f;
    bits = (bits | bits >> 8) & 0x001f0000ff0000ff;
    bits = (bits | bits >> 16) & 0x001f00000000ffff;
    return static_cast<int>((bits | bits >> 32) & 0x1fffff);
  };
  return { everyThirdBit(code), everyThirdBit(code >> 1), everyThirdBit(code >> 2) };
}

struct OctreeSearch
{
  static constexpr int ChildBits = 3;
  static constexpr int MaxDepth = 21; // What a 64-bit code holds.

  OctreeLevel levels[MaxDepth + 1];
  int depth;
  std::uint32_t* marks;
  double isovalue;

  VOXELCUT_HD bool Enter(int level, std::uint64_t code) const
  {
    return levels[level].At(OctreeNode(code)).Straddles(isovalue);
  }

  VOXELCUT_HD void Leaf(std::uint64_t code, unsigned /*lane*/) const
  {
    MarkBrick(marks, levels[depth].Number(OctreeNode(code)));
  }
};

template <class Executor>
class Octree : public SpanIndex<Executor>
{
public:
  using SpanIndex<Executor>::SpanIndex;

  void Build(Executor& executor, const Progress& progress)
  {
    const BrickGrid& grid = this->Grid();
    int& depth = tree_.depth;
    while (1 << depth < std::max({ grid.x.bricks, grid.y.bricks, grid.z.bricks }))
    {
      ++depth;
    }
    if (depth > OctreeSearch::MaxDepth)
    {
      throw InvalidInput("An Octree serves up to 2^24 samples a side. Choose another structure.");
    }
    tree_.levels[depth] = { this->Spans(), { grid.x.bricks, grid.y.bricks, grid.z.bricks } };
    for (int level = depth - 1; level >= 0; --level)
    {
      const OctreeLevel children = tree_.levels[level + 1];
      const Int3 size = { (children.size.x + 1) / 2, (children.size.y + 1) / 2,
        (children.size.z + 1) / 2 };
      const std::size_t count = OctreeLevel{ nullptr, size }.Count();
      Span* spans = storage_.emplace_back(executor.template Scratch<Span>(count)).Data();
      tree_.levels[level] = { spans, size };
      executor.ForEach(count,
        [=] VOXELCUT_LAMBDA(std::size_t i)
        {
          const int number = static_cast<int>(i);
          const Int3 node = { number % size.x, number / size.x % size.y, number / size.x / size.y };
          Span span;
          for (int child = 0; child < 8; ++child)
          {
            span.Include(children.At({ 2 * node.x + (child & 1), 2 * node.y + (child >> 1 & 1),
              2 * node.z + (child >> 2) }));
          }
          spans[i] = span;
        });
    }
    progress.Report();
  }

  void Mark(Executor& executor, double isovalue, std::uint32_t* marks,
    const Progress& /*progress*/) const override
  {
    this->ClearMarks(executor, marks);
    OctreeSearch search = tree_;
    search.marks = marks;
    search.isovalue = isovalue;
    SearchTree(executor, search, search.depth, 1);
  }

private:
  OctreeSearch tree_{};
  std::vector<Buffer<Span>> storage_;
};

}
