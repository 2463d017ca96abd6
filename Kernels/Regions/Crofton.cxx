#include "Regions/Crofton.h"

#include <algorithm>
#include <cmath>

namespace voxelcut::regions
{
namespace
{

/// Step s is (s % 3, s / 3 % 3, s / 9) less one each. Step 26 - s is its opposite.
constexpr int Directions = 13;

/// The share of all directions that lie closest to each of these.
std::array<double, Directions> SharesOf(const std::array<Vector3, Directions>& units)
{
  constexpr int Count = 4096;
  const double goldenAngle = std::acos(-1.0) * (3 - std::sqrt(5.0));
  std::array<double, Directions> shares{};
  for (int i = 0; i < Count; ++i)
  {
    const double z = (i + 0.5) / Count;
    const double radius = std::sqrt(1 - z * z);
    const Vector3 probe = { radius * std::cos(goldenAngle * i), radius * std::sin(goldenAngle * i),
      z };
    const auto isFarther = [&](const Vector3& a, const Vector3& b)
    { return std::abs(Dot(a, probe)) < std::abs(Dot(b, probe)); };
    shares[std::max_element(units.begin(), units.end(), isFarther) - units.begin()] += 1.0 / Count;
  }
  return shares;
}

/// The solid joins across faces only, and a body diagonal lets no pore through, as in the meshes.
int EulerOfCell(unsigned solid)
{
  const auto has = [=](unsigned corners) { return (solid & corners) == corners ? 1 : 0; };
  int eighths = PopCount(solid) - 8 * has(0xff);
  for (unsigned corner = 0; corner < 8; ++corner)
  {
    for (const unsigned step : { 1U, 2U, 4U })
    {
      eighths -= has(1U << corner | 1U << (corner ^ step));
    }
    eighths += (solid ^ 0xffU) == (1U << corner | 0x80U >> corner) ? 4 : 0;
  }
  for (const unsigned face : { 0x55U, 0x33U, 0x0fU })
  {
    eighths += 4 * (has(face) + has(face ^ 0xffU));
  }
  return eighths;
}

}

Crofton CroftonOf(const Geometry& geometry)
{
  const Matrix3 toWorld = MakeWorldMap(geometry).toWorld;
  std::array<Vector3, Directions> units{};
  std::array<double, Directions> areas{};
  for (int s = 0; s < Directions; ++s)
  {
    const int along[3] = { s % 3, s / 3 % 3, s / 9 };
    const Vector3 step = toWorld * Vector3{ along[0] - 1.0, along[1] - 1.0, along[2] - 1.0 };
    const double length = std::sqrt(Dot(step, step));
    units[s] = step * (1 / length);
    areas[s] = 2 * VoxelVolume(geometry) / length;
  }
  const std::array<double, Directions> shares = SharesOf(units);
  Crofton crofton = {};
  crofton.unit = 0x1p-24 * *std::max_element(areas.begin(), areas.end());
  for (int s = 0; s < 27; ++s)
  {
    const int d = std::min(s, 26 - s);
    crofton.crossings[s / 9][s / 3 % 3][s % 3] = d == Directions
      ? 0
      : static_cast<std::int32_t>(std::lround(shares[d] * areas[d] / crofton.unit));
  }
  for (unsigned solid = 0; solid < 256; ++solid)
  {
    crofton.cellEulers[solid] = static_cast<std::int8_t>(EulerOfCell(solid));
    for (unsigned pair = 0; pair < 64; ++pair)
    {
      const unsigned a = pair / 8;
      const unsigned b = pair % 8;
      const auto step = [=](int axis) { return 1 + (b >> axis & 1) - (a >> axis & 1); };
      // An edge lies in four cells, a face's diagonal in two, and the body's in one.
      if ((solid >> a & 1) > (solid >> b & 1))
      {
        crofton.cellAreas[solid] += crofton.crossings[step(2)][step(1)][step(0)]
          << (PopCount(a ^ b) - 1);
      }
    }
  }
  return crofton;
}

}
