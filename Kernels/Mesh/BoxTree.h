// Finds the triangles near a place. Each node holds the boxes of eight consecutive items or nodes,
// so it is built in one pass, and is quick to search if neighbours in the list lie close together.
#pragma once

#include "Core/Buffer.h"
#include "Core/Float3.h"
#include "Core/Geometry.h"

namespace voxelcut
{
inline namespace VOXELCUT_PER_COMPILER
{

constexpr float Vast = 1e30F;

VOXELCUT_HD Bounds NoBounds()
{
  return { { Vast, Vast, Vast }, { -Vast, -Vast, -Vast } };
}

VOXELCUT_HD Bounds Grown(const Bounds& box, float margin)
{
  const Float3 step = { margin, margin, margin };
  return { box.low - step, box.high + step };
}

/// Brings a mesh of any size and place within the reach of single precision.
struct Frame
{
  static constexpr float Width = 1024; ///< The mesh is no wider.

  Vector3 centre;
  double scale; ///< A power of two.

  static Frame Around(const Vector3& low, const Vector3& high)
  {
    int exponent = 0;
    std::frexp(::fmax(high.x - low.x, ::fmax(high.y - low.y, high.z - low.z)), &exponent);
    return { (low + high) * 0.5, std::ldexp(double{ Width }, -exponent) };
  }

  VOXELCUT_HD Float3 From(const Vector3& origin, const Vector3& p) const
  {
    const Vector3 v = (p - origin) * scale;
    return { static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z) };
  }

  VOXELCUT_HD Float3 Of(const Vector3& p) const { return From(centre, p); }

  VOXELCUT_HD Vector3 Back(const Vector3& origin, const Float3& v) const
  {
    return origin + Vector3{ v.x, v.y, v.z } * (1 / scale);
  }

  VOXELCUT_HD Bounds Box(const Vector3* corners) const
  {
    return BoundsOf(Of(corners[0]), Of(corners[1]), Of(corners[2]));
  }

  /// A box given from `origin`, with room for the rounding.
  VOXELCUT_HD Bounds Box(const Vector3& origin, const Bounds& box) const
  {
    return Grown({ Of(origin) + box.low, Of(origin) + box.high }, Width * 2e-7F);
  }

  /// The place along a curve that fills the frame, in 63 bits.
  VOXELCUT_HD std::uint64_t Order(const Vector3& p) const
  {
    const auto spread = [](double part)
    {
      auto bits = static_cast<std::uint64_t>((part / Width + 0.5) * 0x1fffff);
      bits = (bits | bits << 32) & 0x1f00000000ffffU;
      bits = (bits | bits << 16) & 0x1f0000ff0000ffU;
      bits = (bits | bits << 8) & 0x100f00f00f00f00fU;
      bits = (bits | bits << 4) & 0x10c30c30c30c30c3U;
      return (bits | bits << 2) & 0x1249249249249249U;
    };
    const Vector3 v = (p - centre) * scale;
    return spread(v.x) | spread(v.y) << 1 | spread(v.z) << 2;
  }
};

struct BoxTree
{
  static constexpr int MostLevels = 11;

  struct Node
  {
    float low[3][8];
    float high[3][8];

    VOXELCUT_HD Bounds Get(int i) const
    {
      return { { low[0][i], low[1][i], low[2][i] }, { high[0][i], high[1][i], high[2][i] } };
    }

    VOXELCUT_HD void Set(int i, const Bounds& box)
    {
      low[0][i] = box.low.x, low[1][i] = box.low.y, low[2][i] = box.low.z;
      high[0][i] = box.high.x, high[1][i] = box.high.y, high[2][i] = box.high.z;
    }

    VOXELCUT_HD Bounds Whole() const
    {
      Bounds all = Get(0);
      for (int i = 1; i < 8; ++i)
      {
        all = { Least(all.low, Get(i).low), Greatest(all.high, Get(i).high) };
      }
      return all;
    }

    /// A bit for each box that meets this one.
    VOXELCUT_HD unsigned Meeting(const Bounds& box) const
    {
      constexpr unsigned Bits[] = { 1, 2, 4, 8, 16, 32, 64, 128 };
      unsigned found = 0;
      VOXELCUT_VECTORISE
      for (int i = 0; i < 8; ++i)
      {
        const Float3 gap = Greatest(Get(i).low - box.high, box.low - Get(i).high);
        found |= Greatest(gap.x, Greatest(gap.y, gap.z)) <= 0 ? Bits[i] : 0;
      }
      return found;
    }
  };

  const Node* nodes;
  std::uint32_t starts[MostLevels];
  int top;

  /// Calls visit(item) in their order for those that meet the box, which it may shrink meanwhile.
  /// Stops and returns false once that does.
  template <class Visit>
  VOXELCUT_HD bool Search(const Bounds& box, const Visit& visit) const
  {
    unsigned waiting[MostLevels];
    std::uint32_t node = 0;
    waiting[top] = nodes[starts[top]].Meeting(box);
    for (int level = top; level <= top;)
    {
      if (waiting[level] == 0)
      {
        ++level;
        node /= 8;
        continue;
      }
      const std::uint32_t child = 8 * node + LowestBit(waiting[level]);
      waiting[level] &= waiting[level] - 1;
      if (level > 0)
      {
        node = child;
        --level;
        waiting[level] = nodes[starts[level] + node].Meeting(box);
      }
      else if (!visit(child))
      {
        return false;
      }
    }
    return true;
  }
};

template <class Executor>
Buffer<BoxTree::Node> NodesFor(Executor& executor, std::size_t items)
{
  return executor.template Scratch<BoxTree::Node>(items / 7 + BoxTree::MostLevels + 1);
}

/// Over boxOf(i) for all i below `count`, in memory from NodesFor.
template <class Executor, class BoxOf>
BoxTree BuildTree(Executor& executor, BoxTree::Node* nodes, std::size_t count, BoxOf boxOf)
{
  BoxTree tree = { nodes, {}, 0 };
  std::size_t width = count > 0 ? (count + 7) / 8 : 1;
  executor.ForEach(8 * width,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    { nodes[i / 8].Set(static_cast<int>(i % 8), i < count ? boxOf(i) : NoBounds()); });
  for (; width > 1; width = (width + 7) / 8)
  {
    BoxTree::Node* below = nodes + tree.starts[tree.top];
    tree.starts[tree.top + 1] = tree.starts[tree.top] + static_cast<std::uint32_t>(width);
    ++tree.top;
    executor.ForEach((width + 7) / 8 * 8,
      [=] VOXELCUT_LAMBDA(std::size_t i) {
        below[width + i / 8].Set(
          static_cast<int>(i % 8), i < width ? below[i].Whole() : NoBounds());
      });
  }
  return tree;
}

}
}
