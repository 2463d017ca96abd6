// Joins numbers into sets.
#pragma once

#include "Core/Portability.h"

namespace voxelcut
{

/// Works on an array in which each number starts as its own parent. A parent is never a higher
/// number, so a set's root is its least member, and threads can join in any order.
template <class Id>
class UnionFind
{
public:
  VOXELCUT_HD explicit UnionFind(Id* parents)
    : parents_(parents)
  {
  }

  VOXELCUT_HD Id Root(Id node) const
  {
    for (Id parent = Parent(node); parent != node; parent = Parent(node))
    {
      const Id above = Parent(parent);
      if (above != parent)
      {
        AtomicReplace(parents_[node], parent, above);
      }
      node = above;
    }
    return node;
  }

  VOXELCUT_HD void Join(Id a, Id b) const
  {
    do
    {
      const Id one = Root(a);
      const Id other = Root(b);
      a = one < other ? one : other;
      b = one < other ? other : one;
    } while (a != b && !AtomicReplace(parents_[b], b, a));
  }

  /// Once all is joined, makes the root a number's parent.
  VOXELCUT_HD void Flatten(Id node) const
  {
    const Id root = Root(node);
    Id parent = Parent(node);
    while (parent != root && !AtomicReplace(parents_[node], parent, root))
    {
      parent = Parent(node);
    }
  }

private:
  VOXELCUT_HD Id Parent(Id node) const { return AtomicLoad(parents_[node]); }

  Id* parents_;
};

}
