// Chooses the place to which an edge collapses.
#pragma once

#include "Mesh/Simplify/Star.h"

namespace voxelcut::simplify
{
inline namespace VOXELCUT_PER_COMPILER
{

class Planner : Star
{
public:
  VOXELCUT_HD Planner(
    const Surface& surface, std::uint32_t first, std::uint32_t second, float dearest)
    : Star(surface, first, second)
    , surface_(surface)
    , pair_(surface, first, second)
    , dearest_(dearest)
  {
  }

  /// Finds a place that costs no more than the dearest.
  VOXELCUT_COLD Obstacle Plan(Vector3& to) const
  {
    if (!KeepsTopology(surface_))
    {
      return Obstacle::Topology;
    }
    if (HasNoLength())
    {
      to = surface_.points[a].position;
      return Obstacle::Nothing;
    }
    if (surface_.hubs[a].kind == Kind::Fixed || surface_.hubs[b].kind == Kind::Fixed)
    {
      return TryEnd(surface_.hubs[b].kind == Kind::Fixed, 0.01F, 0, to);
    }
    // A needle holds next to no volume, and may only go by moving one of its ends onto the other.
    if (SliversBefore().worst < 0.1F &&
      (TryEnd(false, Exact, surface_.crumb, to) == Obstacle::Nothing ||
        TryEnd(true, Exact, surface_.crumb, to) == Obstacle::Nothing))
    {
      return Obstacle::Nothing;
    }
    return TryBetween(to);
  }

private:
  static constexpr float Exact = 0.002F;

  /// `share` and `more` are as for KeepsVolumes.
  VOXELCUT_COLD Obstacle TryEnd(bool atB, float share, float more, Vector3& to) const
  {
    const Float3 p = atB ? edge : Float3{};
    if (!Round(p, to) || !KeepsVolumes(p, share, more))
    {
      return Obstacle::Shape;
    }
    to = surface_.points[atB ? b : a].position;
    return pair_.Cost(p) > dearest_ ? Obstacle::Dear : JudgeShape(surface_, p);
  }

  /// Each attempt gives up more of the closeness for better triangles.
  VOXELCUT_HD Obstacle TryBetween(Vector3& to) const
  {
    Float3 centre{};
    float reach = 0;
    for (int i = 0; i < kept; ++i)
    {
      centre = centre + (wings[i].from + wings[i].to) * (0.5F / static_cast<float>(kept));
      reach = Greatest(reach, Dot(wings[i].from, wings[i].from));
    }
    Obstacle obstacle = Obstacle::Shape;
    bool isExact = false;
    for (int attempt = 0; attempt < 3 && obstacle != Obstacle::Nothing; ++attempt)
    {
      Float3 p = attempt == 0 ? edge * pair_.share : centre;
      if (!Place(attempt == 2, p) || !(Dot(p, p) <= reach) || !Round(p, to))
      {
        continue;
      }
      p = surface_.frame.From(surface_.points[a].position, to);
      if (!KeepsVolumes(p, Exact, 0))
      {
        continue;
      }
      // A flat place, a crease or a corner that can be met exactly is not given up for shape.
      const float error = pair_.quadric.At(p) / (pair_.quadric.Area() * reach);
      isExact = attempt == 0 ? error < 1e-7F : isExact;
      obstacle = pair_.Cost(p) > dearest_ || (isExact && error > 1e-6F && dearest_ < Vast)
        ? Obstacle::Dear
        : JudgeShape(surface_, p);
    }
    return obstacle;
  }

  /// Moves `p` towards the least error, if `loosely` only part of the way. Returns false if it
  /// cannot be kept behind the caps.
  VOXELCUT_COLD bool Place(bool loosely, Float3& p) const
  {
    Placer placer(pair_.quadric, p, loosely ? 0.2F : Damping);
    KeepCaps(placer);
    ForVolumes([&](const Float3& sum, float volume) { placer.Confine(sum, volume); });
    p = placer.Settle(loosely ? 1 : 4);
    if (!Bulges(p, placer))
    {
      return true;
    }
    p = placer.Settle(1);
    return !Bulges(p, placer);
  }

  VOXELCUT_COLD void KeepCaps(Placer& placer) const
  {
    // The larger a face, the truer its plane.
    std::uint64_t left = 0;
    for (int i = 0; i < count; ++i)
    {
      left |= surface_.inCap[wings[i].blade.face] ? std::uint64_t{ 1 } << i : 0;
    }
    while (left != 0)
    {
      int largest = LowestBit(left);
      for (std::uint64_t rest = left; rest != 0; rest &= rest - 1)
      {
        const int i = LowestBit(rest);
        largest = Length(Before(i).Normal()) > Length(Before(largest).Normal()) ? i : largest;
      }
      const Float3 normal = Before(largest).Normal();
      placer.Confine(normal, Dot(normal, Tip(largest)));
      left &= ~(std::uint64_t{ 1 } << largest);
    }
  }

  /// Calls visit(sum, volume) for each label, or for the one solid. Its volume stays as it is if
  /// Dot(sum, p) is `volume`.
  template <class Visit>
  VOXELCUT_HD void ForVolumes(const Visit& visit) const
  {
    const bool isOneWall =
      surface_.hubs[a].kind == Kind::Inner && surface_.hubs[b].kind == Kind::Inner;
    const int choices = isOneWall ? 1 : surface_.input.sides ? 2 * kept : 0;
    const auto labelOf = [&](int i) { return surface_.Label(wings[i / 2].blade.face, i % 2); };
    for (int choice = 0; choice < choices; ++choice)
    {
      const std::uint64_t label = labelOf(choice);
      Float3 sum{};
      float volume = 0;
      bool isNew = true;
      for (int i = 0; isNew && i < 2 * kept; ++i)
      {
        if (labelOf(i) == label)
        {
          const Float3 area =
            Cross(wings[i / 2].from, wings[i / 2].to) * (i % 2 == 0 ? 1.0F : -1.0F);
          sum = sum + area;
          volume += Dot(area, Tip(i / 2));
          isNew = i >= choice;
        }
      }
      if (isNew)
      {
        visit(sum, volume);
      }
    }
  }

  /// Whether no volume changes by over `more` and a layer on the star. That is a `share` of the
  /// star's width, or of the solid's where that is less.
  VOXELCUT_COLD bool KeepsVolumes(const Float3& p, float share, float more) const
  {
    float area = 0;
    for (int i = 0; i < kept; ++i)
    {
      area += Length(After(i, p).Normal());
    }
    // The output's precision moves the point too.
    const float depth = share * Least(::sqrtf(area), 4 * surface_.thickness) +
      1e-5F * ::sqrtf(area) + surface_.Rounding(a);
    bool keeps = true;
    ForVolumes([&](const Float3& sum, float volume)
      { keeps = keeps && ::fabsf(Dot(sum, p) - volume) <= depth * area + 6 * more; });
    return keeps;
  }

  /// Whether `p` is past a cap, and farther than the edge was. If so, `placer` keeps it on that
  /// cap.
  VOXELCUT_COLD bool Bulges(const Float3& p, Placer& placer) const
  {
    for (int i = 0; i < surface_.capCount; ++i)
    {
      const auto& [normal, at] = surface_.caps[i];
      const Float3 out = { static_cast<float>(normal.x), static_cast<float>(normal.y),
        static_cast<float>(normal.z) };
      const auto room =
        static_cast<float>((at - Dot(normal, surface_.points[a].position)) * surface_.frame.scale);
      if (const float most = Greatest(Greatest(room, 0), Dot(out, edge));
          Dot(out, p) > most + surface_.Rounding(a) + 1e-4F * Length(p))
      {
        placer.Confine(out, most);
        return true;
      }
    }
    return false;
  }

  /// The place as the output can hold it, and exactly in the caps along the axes. Returns false if
  /// it has left a cap.
  VOXELCUT_COLD bool Round(const Float3& p, Vector3& to) const
  {
    to = surface_.frame.Back(surface_.points[a].position, p);
    for (int i = 0; i < kept; ++i)
    {
      if (surface_.inCap[wings[i].blade.face])
      {
        const Facet<Float3> facet = Before(i);
        const Float3 normal = facet.Normal();
        if (::fabsf(Dot(normal, p - facet.corners[0])) >
          0.01F * Length(normal) * (Length(p - facet.corners[1]) + Length(facet.Side(1))))
        {
          return false;
        }
        const Vector3& corner = surface_.points[facet.ids[0]].position;
        to.x = normal.y == 0 && normal.z == 0 && normal.x != 0 ? corner.x : to.x;
        to.y = normal.z == 0 && normal.x == 0 && normal.y != 0 ? corner.y : to.y;
        to.z = normal.x == 0 && normal.y == 0 && normal.z != 0 ? corner.z : to.z;
      }
    }
    if (!surface_.input.doublePoints)
    {
      to = InSinglePrecision(to);
    }
    return true;
  }
  const Surface& surface_;
  Pair pair_;
  float dearest_;
};

}
}
