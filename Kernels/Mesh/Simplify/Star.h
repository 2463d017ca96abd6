// The faces around an edge, and what its collapse would do to their topology and shape.
#pragma once

#include "Mesh/Separation.h"
#include "Mesh/Simplify/Hubs.h"

namespace voxelcut::simplify
{
inline namespace VOXELCUT_PER_COMPILER
{

VOXELCUT_HD float RatioOf(const Facet<Float3>& facet)
{
  return RadiiRatio(Length(facet.Side(0)), Length(facet.Side(1)), Length(facet.Side(2)));
}

/// The poor ones among some faces. Where there are some already, a collapse may trade one against
/// another: a pinched neck can only be widened a point at a time.
struct Slivers
{
  static constexpr float LeastRatio = 0.35F;

  int count = 0;
  float worst = 1;    ///< As a share of the least good radii ratio,
  double product = 1; ///< and of all those shares.

  VOXELCUT_HD void Include(float ratio)
  {
    if (ratio < LeastRatio)
    {
      ++count;
      worst = Least(worst, ratio / LeastRatio);
      product *= Greatest(ratio / LeastRatio, 1e-6F);
    }
  }
};

/// Places count from the edge's first point.
struct Star
{
  struct Wing
  {
    Blade blade;
    Float3 from, to;
    bool atB;
  };

  std::uint32_t a, b;
  Float3 edge;
  /// Those that stay, and from `kept` on those on the edge itself, as `a` sees them.
  Wing wings[2 * MostBlades];
  int kept = 0;
  int count = 0;

  /// Neither point is Crowded.
  VOXELCUT_COLD Star(const Surface& surface, std::uint32_t first, std::uint32_t second)
    : a(first)
    , b(second)
    , edge(surface.From(first, second))
  {
    Blade ofA[MostBlades];
    Blade ofB[MostBlades];
    const int countA = surface.Blades(a, ofA);
    const int countB = surface.Blades(b, ofB);
    const auto add = [&](const Blade* blades, int number, bool atB, bool onEdge)
    {
      const std::uint32_t other = atB ? a : b;
      for (const Blade* blade = blades; blade != blades + number; ++blade)
      {
        if ((blade->from == other || blade->to == other) == onEdge)
        {
          wings[count++] = { *blade, surface.From(a, blade->from), surface.From(a, blade->to),
            atB };
        }
      }
    };
    add(ofA, countA, false, false);
    add(ofB, countB, true, false);
    kept = count;
    add(ofA, countA, false, true);
  }

  /// Other contouring programs make such edges where a sample equals the isovalue. Their collapse
  /// moves nothing.
  VOXELCUT_HD bool HasNoLength() const { return edge.x == 0 && edge.y == 0 && edge.z == 0; }

  VOXELCUT_HD Float3 Tip(int i) const { return wings[i].atB ? edge : Float3{}; }

  VOXELCUT_HD Facet<Float3> Before(int i) const
  {
    const Wing& wing = wings[i];
    return { { wing.atB ? b : a, wing.blade.from, wing.blade.to }, { Tip(i), wing.from, wing.to } };
  }

  VOXELCUT_HD Facet<Float3> After(int i, const Float3& p) const
  {
    const Wing& wing = wings[i];
    return { { a, wing.blade.from, wing.blade.to }, { p, wing.from, wing.to } };
  }

  /// How many of the faces that stay at one end use a point.
  VOXELCUT_HD int Users(bool atB, std::uint32_t point) const
  {
    int users = 0;
    for (int i = 0; i < kept; ++i)
    {
      users += wings[i].atB == atB && (wings[i].blade.from == point || wings[i].blade.to == point);
    }
    return users;
  }

  /// The link condition of T. Dey and others, "Topology preserving edge contraction", 1999.
  VOXELCUT_COLD bool KeepsTopology(const Surface& surface) const
  {
    const bool hasInner =
      surface.hubs[a].kind == Kind::Inner || surface.hubs[b].kind == Kind::Inner;
    if (kept < 3 || kept > MostBlades || (!hasInner && !RunsAlongSeam(surface)))
    {
      return false;
    }
    const auto isAcross = [&](std::uint32_t point)
    {
      bool across = false;
      for (int i = kept; i < count; ++i)
      {
        across = across || wings[i].blade.from == point || wings[i].blade.to == point;
      }
      return across;
    };
    for (int i = 0; i < kept && !wings[i].atB; ++i)
    {
      const Blade& own = wings[i].blade;
      for (int j = kept - 1; j >= 0 && wings[j].atB; --j)
      {
        const Blade& other = wings[j].blade;
        const bool from = own.from == other.from || own.from == other.to;
        const bool to = own.to == other.from || own.to == other.to;
        if ((from && (to || !isAcross(own.from))) || (to && !isAcross(own.to)))
        {
          return false;
        }
      }
    }
    return true;
  }

  /// And closes no loop of seams.
  VOXELCUT_HD bool RunsAlongSeam(const Surface& surface) const
  {
    const auto continues = [&](const Blade& gone, bool atB)
    {
      const bool leaves = gone.from == b;
      const std::uint32_t point = leaves ? gone.to : gone.from;
      for (int i = 0; i < kept; ++i)
      {
        if (const Blade& blade = wings[i].blade;
            wings[i].atB == atB && (leaves != atB ? blade.from : blade.to) == point)
        {
          return Users(atB, point) == 1 && surface.SameWall(gone.face, blade.face);
        }
      }
      return false;
    };
    for (int i = kept; i < count; ++i)
    {
      if (!continues(wings[i].blade, false) && !continues(wings[i].blade, true))
      {
        return false;
      }
    }
    const Blade& first = wings[kept].blade;
    const Blade& last = wings[count - 1].blade;
    return count - kept != 2 || (first.from == b) == (last.from == b) ||
      !surface.SameWall(first.face, last.face);
  }

  VOXELCUT_COLD Slivers SliversBefore() const
  {
    Slivers slivers;
    for (int i = 0; i < count; ++i)
    {
      slivers.Include(RatioOf(Before(i)));
    }
    return slivers;
  }

  /// Whether the faces stay good with the point at `p`, or else get no worse.
  VOXELCUT_COLD Obstacle JudgeShape(const Surface& surface, const Float3& p) const
  {
    Slivers slivers;
    for (int i = 0; i < kept; ++i)
    {
      const Facet<Float3> before = Before(i);
      const Facet<Float3> after = After(i, p);
      const Float3 old = before.Normal();
      const Float3 normal = after.Normal();
      // A sliver faces nowhere in particular.
      if (const float along = Dot(old, normal);
          !(along > 0.1F * Length(old) * Length(normal)) && !(RatioOf(before) < 0.05F))
      {
        return Obstacle::Shape;
      }
      for (int side = 0; side < 3 && surface.longestEdge < Vast; side += 2)
      {
        if (Length(after.Side(side)) > Greatest(surface.longestEdge, Length(before.Side(side))))
        {
          return Obstacle::LongestEdge;
        }
      }
      slivers.Include(RatioOf(after));
    }
    const Slivers before = slivers.count > 0 ? SliversBefore() : Slivers();
    return slivers.count <= before.count && slivers.product >= before.product &&
        slivers.worst >= before.worst * 0.25F && slivers.worst > 0
      ? Obstacle::Nothing
      : Obstacle::Shape;
  }
};

}
}
