// Joins numbers into sets.
#pragma once

#include <algorithm>
#include <tuple>

namespace voxelcut
{

/// Works on an array in which each number starts as its own parent. A parent is never a higher
/// number, so a set's root is its least member, and threads can join in any order.
template <class Id>
class UnionFind
{
public:
  explicit UnionFind(Id* parents)
    : parents_(parents)
  {
  }

  Id Root(Id node) const
  {
    for (Id parent = Parent(node); parent != node; parent = Parent(node))
    {
      const Id above = Parent(parent);
      if (above != parent)
      {
        Relink(node, parent, above);
      }
      node = above;
    }
    return node;
  }

  void Join(Id a, Id b) const
  {
    do
    {
      std::tie(a, b) = std::minmax({ Root(a), Root(b) });
    } while (a != b && !Relink(b, b, a));
  }

  /// Once all is joined, makes the root a number's parent.
  void Flatten(Id node) const { __atomic_store_n(parents_ + node, Root(node), __ATOMIC_RELAXED); }

private:
  Id Parent(Id node) const { return __atomic_load_n(parents_ + node, __ATOMIC_RELAXED); }

  bool Relink(Id node, Id from, Id to) const
  {
    return __atomic_compare_exchange_n(
      parents_ + node, &from, to, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  }

  Id* parents_;
};

}
