#include "Isosurface/CaseTable.h"

#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <vector>

namespace voxelcut
{
namespace
{

using Loop = std::vector<int>;
using Triangle = std::array<int, 3>;

int EdgeBetween(int corner, int other)
{
  const int axis = (corner ^ other) >> 1;
  return axis << 3 | (corner & other);
}

/// A face's corners, anticlockwise seen from outside the cube.
std::array<int, 4> FaceCorners(int axis, int side)
{
  const int base = side << axis;
  const int u = 1 << (axis + (side == 1 ? 1 : 2)) % 3;
  const int v = 1 << (axis + (side == 1 ? 2 : 1)) % 3;
  return { base, base | u, base | u | v, base | v };
}

/// On each face, every run of inside corners is cut off by its own segment. That separates the
/// inside corners of an ambiguous face, and the neighbouring cube decides the same.
std::vector<Loop> TraceLoops(int inside)
{
  std::map<int, int> next;
  for (int face = 0; face < 6; ++face)
  {
    const std::array<int, 4> corners = FaceCorners(face / 2, face % 2);
    const auto corner = [&](int i) { return corners[i % 4]; };
    const auto isInside = [&](int i) { return (inside >> corner(i) & 1) != 0; };
    for (int before = 0; before < 4; ++before)
    {
      int last = before;
      while (!isInside(before) && isInside(last + 1))
      {
        ++last;
      }
      if (last != before)
      {
        next[EdgeBetween(corner(before), corner(before + 1))] =
          EdgeBetween(corner(last), corner(last + 1));
      }
    }
  }

  std::vector<Loop> loops;
  while (!next.empty())
  {
    Loop& loop = loops.emplace_back();
    for (auto link = next.begin(); link != next.end();)
    {
      loop.push_back(link->first);
      const int following = link->second;
      next.erase(link);
      link = next.find(following);
    }
  }
  return loops;
}

/// Twice the edge's midpoint, so that it is whole.
std::array<int, 3> Midpoint(int edge)
{
  std::array<int, 3> point{};
  for (int axis = 0; axis < 3; ++axis)
  {
    point[axis] = axis == edge >> 3 ? 1 : 2 * (edge >> axis & 1);
  }
  return point;
}

bool ShareFace(int edge, int other)
{
  const auto a = Midpoint(edge);
  const auto b = Midpoint(other);
  return (a[0] == b[0] && a[0] != 1) || (a[1] == b[1] && a[1] != 1) || (a[2] == b[2] && a[2] != 1);
}

/// The sum of the squared sides over the area: least for an equilateral triangle. It is rounded so
/// that symmetric choices tie exactly, and every machine derives the same table.
long Skinniness(const Triangle& triangle)
{
  std::array<int, 3> squares{};
  for (int side = 0; side < 3; ++side)
  {
    const auto a = Midpoint(triangle[side]);
    const auto b = Midpoint(triangle[(side + 1) % 3]);
    for (int axis = 0; axis < 3; ++axis)
    {
      squares[side] += (a[axis] - b[axis]) * (a[axis] - b[axis]);
    }
  }
  const auto [p, q, r] = squares;
  const int heron = 2 * (p * q + q * r + r * p) - p * p - q * q - r * r;
  return std::lround(1000.0 * (p + q + r) / std::sqrt(heron));
}

/// The best way to fill a polygon: a triangle on its closing side, and the best to either side.
struct Filling
{
  static constexpr long Impossible = std::numeric_limits<int>::max() / 8;
  long cost = 0;
  std::size_t apex = 0;
};

/// The best-shaped triangulation with no diagonal in a face of the cube, where the neighbouring
/// cube could choose the same diagonal and give it four triangles.
std::vector<Triangle> Triangulate(const Loop& loop)
{
  const std::size_t count = loop.size();
  // best[i][j] fills the polygon of the points i to j.
  Filling best[12][12];
  for (std::size_t length = 2; length < count; ++length)
  {
    for (std::size_t i = 0, j = length; j < count; ++i, ++j)
    {
      Filling& chosen = best[i][j];
      chosen.cost = Filling::Impossible;
      if (length + 1 < count && ShareFace(loop[i], loop[j]))
      {
        continue;
      }
      for (std::size_t apex = i + 1; apex < j; ++apex)
      {
        const long cost =
          best[i][apex].cost + best[apex][j].cost + Skinniness({ loop[i], loop[apex], loop[j] });
        chosen = cost < chosen.cost ? Filling{ cost, apex } : chosen;
      }
    }
  }
  std::vector<Triangle> triangles;
  const auto collect = [&](const auto& self, std::size_t i, std::size_t j) -> void
  {
    if (const std::size_t apex = best[i][j].apex; apex != 0)
    {
      self(self, i, apex);
      triangles.push_back({ loop[i], loop[apex], loop[j] });
      self(self, apex, j);
    }
  };
  collect(collect, 0, count - 1);
  return triangles;
}

CaseTable Derive()
{
  CaseTable table{};
  for (int inside = 0; inside < 256; ++inside)
  {
    for (const Loop& loop : TraceLoops(inside))
    {
      for (const auto& [a, b, c] : Triangulate(loop))
      {
        table.triangles[inside][table.counts[inside]++] =
          static_cast<std::uint16_t>(a | b << CaseTable::EdgeBits | c << 2 * CaseTable::EdgeBits);
      }
    }
  }
  return table;
}

}

const CaseTable& GetCaseTable()
{
  static const CaseTable table = Derive();
  return table;
}

}
