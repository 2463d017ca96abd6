#include "Isosurface/CaseTable.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace voxelcut
{
namespace
{

int LowCorner(int edge)
{
  return edge & 7;
}

int HighCorner(int edge)
{
  return (edge & 7) | 1 << (edge >> 3);
}

/// Two edges lie in one face if their four corners agree in a coordinate.
bool InOneFace(int a, int b)
{
  return (LowCorner(a) & LowCorner(b)) != 0 || (HighCorner(a) | HighCorner(b)) != 7;
}

TEST(CaseTable, EveryCaseIsASheetThroughTheCrossedEdgesWhoseRimAloneLiesInFaces)
{
  const CaseTable& table = GetCaseTable();
  for (int inside = 0; inside < 256; ++inside)
  {
    SCOPED_TRACE(inside);
    std::map<std::pair<int, int>, int> sides;
    std::set<int> used;
    for (int i = 0; i < table.counts[inside]; ++i)
    {
      const auto edge = [&](int corner)
      { return table.triangles[inside][i] >> CaseTable::EdgeBits * (corner % 3) & 31; };
      for (int corner = 0; corner < 3; ++corner)
      {
        used.insert(edge(corner));
        ++sides[{ edge(corner), edge(corner + 1) }];
      }
    }
    std::set<int> crossed;
    for (int edge = 0; edge < 24; ++edge)
    {
      if ((inside >> LowCorner(edge) & 1) != (inside >> HighCorner(edge) & 1))
      {
        crossed.insert(edge);
      }
    }
    EXPECT_EQ(used, crossed);
    for (const auto& [side, count] : sides)
    {
      EXPECT_EQ(count, 1);
      const bool isDiagonal = sides.count({ side.second, side.first }) != 0;
      EXPECT_NE(isDiagonal, InOneFace(side.first, side.second));
    }
  }
}

}
}
