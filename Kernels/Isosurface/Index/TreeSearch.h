// A parallel depth-first search, with no recursion and no stack, of a complete tree.
#pragma once

#include "Core/Portability.h"

#include <cstddef>

namespace voxelcut
{

/// A node is named by its level and its code: the child numbers on its path, ChildBits bits each.
/// A Search offers
///   bool Enter(level, code)   false if nothing at or below the node can straddle the isovalue
///   void Leaf(code, lane)     marks this lane's share of a leaf that was entered
template <class Search>
VOXELCUT_HD void SearchSubtree(
  const Search& search, int depth, int rootLevel, std::uint64_t root, unsigned lane)
{
  constexpr int Bits = Search::ChildBits;
  constexpr std::uint64_t LastChild = (1U << Bits) - 1;
  for (int level = 0; level < rootLevel; ++level)
  {
    if (!search.Enter(level, root >> Bits * (rootLevel - level)))
    {
      return;
    }
  }
  int level = rootLevel;
  std::uint64_t code = root;
  while (true)
  {
    if (search.Enter(level, code))
    {
      if (level < depth)
      {
        ++level;
        code <<= Bits;
        continue;
      }
      search.Leaf(code, lane);
    }
    for (; level > rootLevel && (code & LastChild) == LastChild; --level)
    {
      code >>= Bits;
    }
    if (level == rootLevel)
    {
      return;
    }
    ++code;
  }
}

/// Cuts the tree where it has enough subtrees to fill the executor. Each task walks down from the
/// root to its subtree, and gives up where an ancestor is pruned.
template <class Executor, class Search>
void SearchTree(Executor& executor, const Search& search, int depth, unsigned lanes)
{
  int cut = 0;
  while (cut < depth && std::size_t{ 1 } << Search::ChildBits * cut < Executor::Tasks)
  {
    ++cut;
  }
  // Small subtrees are not worth a thread each.
  const int levelsBelow = Search::ChildBits * (depth - cut);
  const std::size_t grain = 1 + (std::size_t{ 256 } >> levelsBelow);
  executor.ForEach((std::size_t{ 1 } << Search::ChildBits * cut) * lanes,
    [=] VOXELCUT_LAMBDA(std::size_t task)
    { SearchSubtree(search, depth, cut, task / lanes, static_cast<unsigned>(task % lanes)); },
    grain);
}

}
