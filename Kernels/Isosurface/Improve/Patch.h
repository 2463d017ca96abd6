// The trilinear field in the four cells around an edge, and the way from a point onto its
// isosurface.
#pragma once

#include "Isosurface/Improve/Surface.h"
#include "Isosurface/Point.h"

namespace voxelcut
{

VOXELCUT_HD double SampleAsDouble(const BrickedVolume& volume, std::int64_t offset)
{
  const auto as = [&](auto zero)
  { return static_cast<double>(static_cast<const decltype(zero)*>(volume.samples)[offset]); };
  switch (volume.type)
  {
    case ScalarType::Int8:
      return as(std::int8_t{});
    case ScalarType::UInt8:
      return as(std::uint8_t{});
    case ScalarType::Int16:
      return as(std::int16_t{});
    case ScalarType::UInt16:
      return as(std::uint16_t{});
    case ScalarType::Int32:
      return as(std::int32_t{});
    case ScalarType::UInt32:
      return as(std::uint32_t{});
    case ScalarType::Int64:
      return as(std::int64_t{});
    case ScalarType::UInt64:
      return as(std::uint64_t{});
    case ScalarType::Float32:
      return as(float{});
    default:
      return as(double{});
  }
}

class Patch
{
public:
  template <class Team>
  VOXELCUT_HD void Fill(const Surface& surface, const HomeEdge& edge)
  {
    const BrickGrid& grid = surface.volume.grid;
    const Int3& start = edge.start;
    const Int3 end = EdgeEnd(start, edge.axis);
    const bool onCap = !grid.InVolume(start) || !grid.InVolume(end);
    const auto at = [&](const Int3& sample)
    { return SampleAsDouble(surface.volume, grid.Offset(sample)); };
    const double scale = onCap ? 0 : 1 / (at(end) - at(start));
    const auto nearest = [](int index, const BrickAxis& axis) {
      return index < 0 ? 0 : index < axis.size ? index : axis.size - 1;
    };
    bool isFinite = scale != 0;
    for (int i = Team::Rank(); isFinite && i < 18; i += Team::Size)
    {
      const int along = 1 + i % 2;
      const int u = i / 2 % 3;
      const int v = i / 6;
      const Int3 place = edge.axis == 0 ? Int3{ along, u, v }
        : edge.axis == 1                ? Int3{ u, along, v }
                                        : Int3{ u, v, along };
      const double sample = at({ nearest(start.x + place.x - 1, grid.x),
        nearest(start.y + place.y - 1, grid.y), nearest(start.z + place.z - 1, grid.z) });
      const auto value = static_cast<float>((sample - surface.active.isovalue) * scale);
      values_[9 * place.z + 3 * place.y + place.x] = value;
      isFinite = ::fabsf(value) < 1e14F;
    }
    isFinite = Team::All(isFinite);
    if (Team::Rank() == 0)
    {
      crossing_ = OnAxis(edge.axis, static_cast<float>(edge.crossing) * Step);
      onCap_ = onCap;
      isFinite_ = isFinite;
      Confine(grid.x, start.x, edge.axis == 0, room_.low.x, room_.high.x);
      Confine(grid.y, start.y, edge.axis == 1, room_.low.y, room_.high.y);
      Confine(grid.z, start.z, edge.axis == 2, room_.low.z, room_.high.z);
    }
    Team::Meet();
  }

  /// Where the point may go. On an open border it stays in the border, and on a cap in the cap.
  VOXELCUT_HD const Bounds& Room() const { return room_; }

  /// A point of the isosurface near `p`, within Room(): by Newton's method, or else the edge's
  /// crossing.
  VOXELCUT_HD Float3 Project(Float3 p) const
  {
    if (onCap_)
    {
      return p;
    }
    for (int round = 0; isFinite_ && round < 5; ++round)
    {
      Float3 slope{};
      const float value = Evaluate(p, slope);
      const auto free = [&](float part, float at, float low, float high)
      { return (value * part > 0 ? at <= low : at >= high) ? 0 : part; };
      slope = { free(slope.x, p.x, room_.low.x, room_.high.x),
        free(slope.y, p.y, room_.low.y, room_.high.y),
        free(slope.z, p.z, room_.low.z, room_.high.z) };
      const float square = Dot(slope, slope);
      if (!(square > 0))
      {
        return value == 0 ? p : crossing_;
      }
      p = room_.Nearest(p - slope * (value / square));
      if (value * value < Tolerance * Tolerance * square)
      {
        return p;
      }
    }
    return crossing_;
  }

private:
  /// The last step of Newton's method is shorter than this, and its error far smaller.
  static constexpr float Tolerance = 0.01F;

  VOXELCUT_HD void Confine(
    const BrickAxis& axis, int start, bool along, float& low, float& high) const
  {
    const bool onBorder = start == axis.region.first || start == axis.region.last;
    low = along ? (onCap_ ? 0.5F : 0) : onBorder || start == 0 ? 0 : -Leeway;
    high = along ? (onCap_ ? 0.5F : 1) : onBorder || start == axis.size - 1 ? 0 : Leeway;
  }

  VOXELCUT_HD float Evaluate(const Float3& p, Float3& slope) const
  {
    const float* v = values_ + (p.x < 0 ? 0 : 1) + (p.y < 0 ? 0 : 3) + (p.z < 0 ? 0 : 9);
    const Float3 t = { p.x < 0 ? p.x + 1 : p.x, p.y < 0 ? p.y + 1 : p.y, p.z < 0 ? p.z + 1 : p.z };
    const auto mix = [](float a, float b, float share) { return a + share * (b - a); };
    const float rises[4] = { v[1] - v[0], v[4] - v[3], v[10] - v[9], v[13] - v[12] };
    const float rows[4] = { v[0] + t.x * rises[0], v[3] + t.x * rises[1], v[9] + t.x * rises[2],
      v[12] + t.x * rises[3] };
    const float lower = mix(rows[0], rows[1], t.y);
    const float upper = mix(rows[2], rows[3], t.y);
    slope = { mix(mix(rises[0], rises[1], t.y), mix(rises[2], rises[3], t.y), t.z),
      mix(rows[1] - rows[0], rows[3] - rows[2], t.z), upper - lower };
    return mix(lower, upper, t.z);
  }

  Float3 crossing_;
  Bounds room_;
  bool onCap_;
  bool isFinite_;
  float
    values_[27]; // From the isovalue, at -1, 0 and 1 from the edge's start; along it, only 0 and 1.
};

}
