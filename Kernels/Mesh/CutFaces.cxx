#include "Mesh/CutFaces.h"

#include <cmath>

namespace voxelcut
{

CutFaces::CutFaces(const Geometry& geometry, const std::array<int, 3>& size)
{
  const WorldMap map = MakeWorldMap(geometry);
  const Matrix3 toIndex = map.ToIndex();
  for (int side = 0; side < 6; ++side)
  {
    const int axis = side / 2;
    const double index = geometry.firstIndex[axis] + (side % 2 == 0 ? 0 : size[axis]) - 0.5;
    sides_[side] = { toIndex.rows[axis], Dot(toIndex.rows[axis], map.origin) + index, 0.02 };
  }
}

CutFaces::CutFaces(const Mesh& mesh)
{
  constexpr Vector3 Normals[] = { { -1, 0, 0 }, { 1, 0, 0 }, { 0, -1, 0 }, { 0, 1, 0 },
    { 0, 0, -1 }, { 0, 0, 1 } };
  for (int side = 0; side < 6; ++side)
  {
    sides_[side] = { Normals[side], -HUGE_VAL, 0 };
  }
  for (std::size_t point = 0; point < mesh.counts.points; ++point)
  {
    const Vector3 p = mesh.Position(point);
    for (auto& side : sides_)
    {
      side.at = std::max(side.at, Dot(side.normal, p));
    }
  }
}

int CutFaces::Of(const Mesh& mesh, std::size_t triangle) const
{
  unsigned sides = 63;
  for (std::size_t corner = 0; corner < 3 && sides != 0; ++corner)
  {
    const Vector3 p = mesh.Position(mesh.PointOf(triangle, corner));
    for (int i = 0; i < 6; ++i)
    {
      sides &=
        std::abs(Dot(sides_[i].normal, p) - sides_[i].at) <= sides_[i].slack ? ~0U : ~(1U << i);
    }
  }
  return sides == 0 ? 0 : LowestBit(sides) + 1;
}

}
