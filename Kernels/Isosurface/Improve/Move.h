// The search for a better place for one point.
//
// Its first tries are those of Zhou and Jiang, after Dietrich et al., "Marching Cubes without
// Skinny Triangles", 2009: the edge's midpoint, projected onto the isosurface. A pattern search
// does the rest.
#pragma once

#include "Isosurface/Improve/Collision.h"
#include "Isosurface/Improve/Patch.h"

namespace voxelcut
{

// A place costs nothing if its triangles are good and it is near the isosurface, in voxels. A poor
// triangle costs more than any distance up to the farthest.
constexpr float GoodRatio = 0.34F;
constexpr float PoorRatio = 0.304F;
constexpr float WorstRatio = 0.18F;
constexpr float Near = 0.044F;
constexpr float Farthest = 0.2F;

/// The pattern search halves its step this often, and runs for places that cost more than a little.
constexpr int Levels = 3;
constexpr float FirstStep = 0.25F;
constexpr int SearchAbove = 300;
/// Later rounds are for poor triangles alone.
constexpr int PoorCost = 2000;
/// A move must save this much. One that is blocked is halved this often.
constexpr int LeastGain = 10;
constexpr int Retries = 2;
constexpr int Forbidden = 1 << 25;

// Costs are whole numbers, so that they add up alike in any order.
VOXELCUT_HD int CostOfDistance(float distance)
{
  return distance > Near ? static_cast<int>(700 + 4000 * distance) : 0;
}

/// `evenness` is the grid's shortest step over its longest, which bounds what a triangle can be.
VOXELCUT_HD int CostOfRatio(float ratio, float evenness)
{
  return !(ratio > 0) ? Forbidden
                      : static_cast<int>(3000 * Greatest(GoodRatio - ratio, 0) +
                          (ratio < PoorRatio ? PoorCost + 40000 * (PoorRatio - ratio) : 0) +
                          200000 * Greatest(WorstRatio * evenness - ratio, 0));
}

/// What a team keeps in common.
struct Workspace
{
  Star star;
  Patch patch;
};

template <class Team>
class Search
{
public:
  VOXELCUT_HD Search(const Surface& surface, std::uint32_t point, Workspace& workspace)
    : surface_(surface)
    , edge_(surface.edges[point])
    , workspace_(workspace)
    , star_(workspace.star)
  {
    workspace.star.Gather<Team>(surface, point, edge_);
    const Vertex vertex = surface.Load(point);
    best_ = { vertex.From(star_.origin), static_cast<float>(vertex.distance) * Step, 0 };
    Float3 area{};
    for (const Star::Triangle& triangle : star_)
    {
      area = area + triangle.Normal(best_.position);
    }
    facing_ = Unit(area);
    int forwards = 0;
    int cost = Team::Rank() == 0 ? CostOfDistance(best_.distance) : 0;
    floor_ = best_.distance > Near ? PoorRatio : GoodRatio;
    for (int i = Team::Rank(); i < star_.count; i += Team::Size)
    {
      const float ratio = star_.triangles[i].Ratio(surface.ToWorld(best_.position));
      cost += CostOfRatio(ratio, surface.finestStep);
      floor_ = Least(floor_, Greatest(ratio, 0));
      forwards += Dot(star_.triangles[i].Normal(best_.position), facing_) > 0 ? 1 << i : 0;
    }
    forwards_ = static_cast<unsigned>(Team::Sum(forwards));
    floor_ = Team::From(Team::RankOfLeast(floor_), floor_);
    best_.cost = Team::Sum(cost);
  }

  /// Moves the point if that helps. Without `near`, it does only what is quick, and if that is not
  /// enough changes nothing and returns false.
  VOXELCUT_HD bool Run(NearTriangles* near, bool late)
  {
    const Place start = best_;
    const bool worthIt = start.cost >= (late ? PoorCost : 1);
    if (worthIt)
    {
      workspace_.patch.Fill<Team>(surface_, edge_);
    }
    // First some guesses, then shorter and shorter steps along the axes, and if the way is blocked,
    // ever less of it. One loop keeps the code small.
    for (int level = 0; worthIt && level <= Levels + Retries; ++level)
    {
      const Float3 from =
        level > Levels ? (start.position + best_.position) * 0.5F : best_.position;
      best_ = level > Levels ? start : best_;
      if (level == 0 || level > Levels || best_.cost > SearchAbove)
      {
        if (level > 0 && near == nullptr)
        {
          return false;
        }
        TryLevel(level, from);
      }
      if (level < Levels)
      {
        continue;
      }
      if (best_.cost > start.cost - LeastGain)
      {
        break;
      }
      const Float3 facing = forwards_ + 1 == 1U << star_.count ? facing_ : Float3{};
      if (HasNoOtherSheetNear<Team>(
            surface_, star_, facing, start.position, best_.position, near) ||
        (near != nullptr && IsClear<Team>(star_, best_.position, *near)))
      {
        Finish(true);
        return true;
      }
    }
    Finish(false);
    return true;
  }

private:
  using Crew = typename Team::Crew;

  struct Place
  {
    Float3 position;
    float distance;
    int cost;
  };

  /// The first of the cheapest places wins.
  VOXELCUT_HD void TryLevel(int level, const Float3& from)
  {
    const int first = level == 0 && !(best_.distance > Near) ? 1 : 0;
    const int count = level == 0 ? 3 : level > Levels ? 1 : 6;
    for (int i = first + Team::Rank() / Crew::Size; i < count && best_.cost > 0;
         i += Team::Size / Crew::Size)
    {
      const float step =
        (i % 2 == 0 ? 2 * FirstStep : -2 * FirstStep) / static_cast<float>(1 << level);
      Try(level > Levels ? from
          : level > 0    ? from + OnAxis(i / 2, step)
          : i == 0       ? from
          : i == 1       ? OnAxis(edge_.axis, 0.5F)
                         : Centre(),
        level > 0);
    }
    const int winner = Team::RankOfLeast(best_.cost);
    const auto shared = [=](auto value) { return Team::From(winner, value); };
    best_ = { { shared(best_.position.x), shared(best_.position.y), shared(best_.position.z) },
      shared(best_.distance), shared(best_.cost) };
  }

  VOXELCUT_HD Float3 Centre() const
  {
    Float3 sum{};
    for (const Star::Triangle& triangle : star_)
    {
      sum = sum + triangle.from + triangle.to;
    }
    return sum * (0.5F / static_cast<float>(star_.count));
  }

  /// Tries the point of the isosurface near `p`; or one a little off it towards `p`, and `p`
  /// itself.
  VOXELCUT_HD void Try(Float3 p, bool offSurface)
  {
    p = workspace_.patch.Room().Nearest(p);
    const Float3 onSurface = workspace_.patch.Project(p);
    const float gap = Length(p - onSurface);
    for (int i = 0; i < (offSurface && gap > Near ? 2 : 1); ++i)
    {
      const float allowed = i == 1 ? Farthest : offSurface ? Near - 2 * Step : 0;
      const Float3 position =
        Snapped(onSurface + (p - onSurface) * (gap > allowed ? allowed / gap : 1));
      const float distance = Length(position - onSurface);
      const int cost = Cost(position, distance, best_.cost);
      best_ = cost < best_.cost ? Place{ position, distance, cost } : best_;
    }
  }

  /// To whole steps, and clear of the edge's ends.
  VOXELCUT_HD Float3 Snapped(const Float3& p) const
  {
    constexpr float End = 0.02F;
    const auto part = [&](float at, int axis)
    {
      return static_cast<float>(
               ToSteps(axis == edge_.axis ? Least(Greatest(at, End), 1 - End) : at)) *
        Step;
    };
    return { part(p.x, 0), part(p.y, 1), part(p.z, 2) };
  }

  /// May stop once it has reached `enough`.
  VOXELCUT_HD int Cost(const Float3& p, float distance, int enough) const
  {
    int cost = Crew::Rank() == 0 ? CostOfDistance(distance) : 0;
    const Float3 world = surface_.ToWorld(p);
    for (int i = Crew::Rank(); i < star_.count && cost < enough; i += Crew::Size)
    {
      const Star::Triangle& triangle = star_.triangles[i];
      const float ratio = triangle.Ratio(world);
      const bool flips = (forwards_ >> i & 1U) != 0 && !(Dot(triangle.Normal(p), facing_) > 0);
      cost += flips || ratio < floor_ ? Forbidden : CostOfRatio(ratio, surface_.finestStep);
    }
    return Crew::Sum(cost);
  }

  /// After a move that leaves something to wish for, the point and its neighbours look again.
  VOXELCUT_HD void Finish(bool moves) const
  {
    Team::Meet();
    if (Team::Rank() == 0)
    {
      const bool again = moves && best_.cost > 0;
      surface_.restless[star_.point] = again ? 1 : 0;
      for (int i = 0; again && i < star_.count; ++i)
      {
        surface_.restless[star_.triangles[i].fromId] = 1;
        surface_.restless[star_.triangles[i].toId] = 1;
      }
      if (moves)
      {
        surface_.Store(star_.point, Vertex::At(edge_.start, best_.position, best_.distance));
        surface_.edges[star_.point].moved = true;
      }
    }
    Team::Meet();
  }

  const Surface& surface_;
  HomeEdge edge_;
  Workspace& workspace_;
  const Star& star_;
  Float3 facing_{};
  // A bit for each triangle that faces as the star does, and must go on doing so.
  unsigned forwards_ = 0;
  // No move takes a triangle below the star's worst, unless that leaves it good. A point that has
  // yet to reach the isosurface need only leave it better than poor.
  float floor_ = 0;
  Place best_{};
};

}
