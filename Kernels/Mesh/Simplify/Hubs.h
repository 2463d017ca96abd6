// What each point is, and which of its edges it offers to collapse.
#pragma once

#include "Mesh/Simplify/Surface.h"

namespace voxelcut::simplify
{
inline namespace VOXELCUT_PER_COMPILER
{

/// How much a flat place resists, against a bent one. It keeps sizes even where shape is no guide.
constexpr float Damping = 0.003F;

struct Fan
{
  Blade blades[MostBlades];
  int count;

  /// The blade that continues the wall past this one's end, or -1 if that is a seam.
  VOXELCUT_HD int After(const Surface& surface, int blade) const
  {
    int next = -1;
    int users = 0;
    for (int i = 0; i < count; ++i)
    {
      next = blades[i].from == blades[blade].to ? i : next;
      users += blades[i].from == blades[blade].to || blades[i].to == blades[blade].to ? 1 : 0;
    }
    return users == 2 && next >= 0 && surface.SameWall(blades[blade].face, blades[next].face) ? next
                                                                                              : -1;
  }

  /// For a point on a seam, `ends` gets its two neighbours there.
  VOXELCUT_HD Kind Classify(const Surface& surface, std::uint32_t* ends) const
  {
    int after[MostBlades];
    unsigned starts = (1U << count) - 1;
    for (int i = 0; i < count; ++i)
    {
      after[i] = After(surface, i);
      starts &= after[i] < 0 ? ~0U : ~(1U << after[i]);
    }
    int walked = 1;
    if (starts == 0)
    {
      for (int i = after[0]; i != 0; i = after[i])
      {
        ++walked;
      }
      return walked == count && count > 2 ? Kind::Inner : Kind::Fixed;
    }
    // On a seam, every wall runs between the same two neighbours.
    walked = 0;
    for (unsigned left = starts; left != 0; left &= left - 1)
    {
      const std::uint32_t from = blades[LowestBit(left)].from;
      std::uint32_t to = None;
      for (int i = LowestBit(left); i >= 0; i = after[i], ++walked)
      {
        to = blades[i].to;
      }
      ends[0] = left == starts ? from : ends[0];
      ends[1] = left == starts ? to : ends[1];
      if (from == to || !((from == ends[0] && to == ends[1]) || (from == ends[1] && to == ends[0])))
      {
        return Kind::Fixed;
      }
    }
    return walked == count && PopCount(starts) > 1 ? Kind::OnSeam : Kind::Fixed;
  }
};

/// Whether the faces around a point lie in one plane that has the mesh on one side, as where a scan
/// was cut off. A thousand points stand for the mesh.
VOXELCUT_HD bool IsInCap(const Surface& surface, std::uint32_t point, const Fan& fan,
  const Float3& normal, std::uint32_t pointCount)
{
  const float rounding = surface.Rounding(point);
  float tilt = 0;
  for (int i = 0; i < fan.count; ++i)
  {
    const Float3 spoke = surface.From(point, fan.blades[i].from);
    const float length = Length(spoke);
    if (!(::fabsf(Dot(spoke, normal)) < Least(rounding + 1e-6F * length, 2e-3F * length)))
    {
      return false;
    }
    tilt = Greatest(tilt, Least(rounding / length + 1e-5F, 2e-3F));
  }
  for (std::uint32_t i = 0; i < 1024; ++i)
  {
    const Float3 other = surface.From(point, Shuffled(i) % pointCount);
    if (Dot(other, normal) > tilt * Length(other))
    {
      return false;
    }
  }
  return true;
}

/// Gives a Crowded point its kind and its quadric, if it can.
VOXELCUT_HD void LookAt(const Surface& surface, std::uint32_t point, std::uint32_t pointCount)
{
  Fan fan;
  fan.count = surface.Blades(point, fan.blades);
  if (fan.count == 0 || fan.count > MostBlades)
  {
    surface.hubs[point].kind = fan.count == 0 ? Kind::Gone : Kind::Crowded;
    return;
  }
  std::uint32_t ends[2] = {};
  const Kind kind = surface.hubs[point].kind = fan.Classify(surface, ends);
  Symmetric square{};
  Float3 facing{};
  for (int i = 0; i < fan.count; ++i)
  {
    const Float3 normal =
      Cross(surface.From(point, fan.blades[i].from), surface.From(point, fan.blades[i].to));
    square = square + Symmetric::Outer(normal, 1 / Greatest(6 * Length(normal), 1e-18F));
    facing = facing + normal;
  }
  // A seam holds its points as if planes stood along it, which weigh as much as the walls.
  const float weight = square.Trace() / 4;
  for (int i = 0; kind == Kind::OnSeam && i < 2; ++i)
  {
    square = square + Symmetric{ { weight, weight, weight }, {} } +
      Symmetric::Outer(Unit(surface.From(point, ends[i])), -weight);
  }
  surface.quadrics[point] = { square, {}, 0 };
  if (kind == Kind::Inner && IsInCap(surface, point, fan, Unit(facing), pointCount))
  {
    for (int i = 0; i < fan.count; ++i)
    {
      surface.inCap[fan.blades[i].face] = true;
    }
  }
}

/// Takes the faces that are gone out of a point's list.
VOXELCUT_HD void Prune(const Surface& surface, std::uint32_t point)
{
  for (std::uint32_t* link = &surface.hubs[point].first; *link != None;)
  {
    Face& face = surface.faces[*link / 4];
    if (face.IsGone())
    {
      *link = face.next[*link % 4];
    }
    else
    {
      link = &face.next[*link % 4];
    }
  }
}

/// Two points as one, counted from the first.
struct Pair
{
  Float3 edge;
  Quadric quadric;
  float share; ///< The second's, of the area.

  VOXELCUT_HD Pair(const Surface& surface, std::uint32_t a, std::uint32_t b)
    : edge(surface.From(a, b))
    , quadric(surface.quadrics[a] + surface.quadrics[b].CountedFrom(edge * -1))
    , share(Least(surface.quadrics[b].Area() / quadric.Area(), 1))
  {
  }

  VOXELCUT_HD float Cost(const Float3& p) const
  {
    // What changes no shape goes first, however long its edge.
    const float error = quadric.At(p);
    const float size = Damping * quadric.Area() * 0.25F * Dot(edge, edge);
    return error + Least(size, size / 100 + 100 * error);
  }
};

/// The cheapest that comes after `refused`.
VOXELCUT_COLD inline Offer NextOffer(const Surface& surface, std::uint32_t a, const Offer refused)
{
  Offer best = { Vast, None };
  const Kind own = surface.hubs[a].kind;
  const auto consider = [&](std::uint32_t b)
  {
    if (b < a)
    {
      return;
    }
    const Kind other = surface.hubs[b].kind;
    if (other > Kind::Fixed || (own == Kind::Fixed && other == Kind::Fixed))
    {
      return;
    }
    const Pair pair(surface, a, b);
    const Float3 p = own == Kind::Fixed ? Float3{}
      : other == Kind::Fixed            ? pair.edge
                             : Placer(pair.quadric, pair.edge * pair.share, Damping).Settle(1);
    const Offer offer = { pair.Cost(p), b };
    if (refused < offer && offer < best &&
      pair.quadric.At(p) / pair.quadric.Area() / surface.tolerance <= surface.tolerance)
    {
      best = offer;
    }
  };
  if (own <= Kind::Fixed)
  {
    surface.ForBlades(a,
      [&](const Blade& blade)
      {
        consider(blade.from);
        if (own != Kind::Inner)
        {
          consider(blade.to);
        }
      });
  }
  return best;
}

}
}
