// How far a triangle strays from a surface: at any of its points, not only at samples.
//
// The distance to one triangle is convex. So a piece is within a bound once its three corners are
// within that bound of one and the same triangle, and pieces are cut until each has such a witness.
#pragma once

#include "Mesh/BoxTree.h"

namespace voxelcut
{
inline namespace VOXELCUT_PER_COMPILER
{

/// The nearest point of a triangle to another point.
struct Foot
{
  float squaredDistance;
  float second, third; ///< The weights of those corners.
};

struct Piece
{
  Float3 corners[3];

  VOXELCUT_HD Float3 Side(int i) const { return corners[i == 2 ? 0 : i + 1] - corners[i]; }
  VOXELCUT_HD Float3 Centre() const { return (corners[0] + corners[1] + corners[2]) * (1.0F / 3); }
  VOXELCUT_HD Bounds Box() const { return BoundsOf(corners[0], corners[1], corners[2]); }

  VOXELCUT_HD int LongestSide() const
  {
    const int longer = Dot(Side(1), Side(1)) > Dot(Side(0), Side(0)) ? 1 : 0;
    return Dot(Side(2), Side(2)) > Dot(Side(longer), Side(longer)) ? 2 : longer;
  }

  /// One of the cuts x cuts equal triangles that it falls into.
  VOXELCUT_HD Piece Part(int cuts, int number) const
  {
    // Those past the diagonal of a square of parts are the ones that stand on their tips.
    const bool isTurned = number % cuts + number / cuts >= cuts;
    const int u = isTurned ? cuts - number % cuts : number % cuts;
    const int v = isTurned ? cuts - number / cuts : number / cuts;
    const int step = isTurned ? -1 : 1;
    const auto at = [&](int second, int third)
    {
      const auto share = [=](int steps)
      { return static_cast<float>(steps) / static_cast<float>(cuts); };
      return corners[0] * share(cuts - second - third) + corners[1] * share(second) +
        corners[2] * share(third);
    };
    return { { at(u, v), at(u + step, v), at(u, v + step) } };
  }

  /// Rounding can only make the distance too long, since it is that to a point of the triangle.
  VOXELCUT_COLD Foot FootOf(const Float3& p) const
  {
    const Float3 u = corners[1] - corners[0];
    const Float3 v = corners[2] - corners[0];
    const Float3 w = p - corners[0];
    const auto at = [&](float second, float third)
    {
      const Float3 gap = w - u * second - v * third;
      return Foot{ Dot(gap, gap), second, third };
    };
    const Float3 normal = Cross(u, v);
    const float whole = Dot(normal, normal);
    const float second = Dot(Cross(w, v), normal);
    const float third = Dot(Cross(u, w), normal);
    if (whole > 0 && second >= 0 && third >= 0 && second + third <= whole)
    {
      return at(second / whole, third / whole);
    }
    const auto along = [](const Float3& side, const Float3& offset)
    { return Least(Greatest(Dot(side, offset) / Greatest(Dot(side, side), 1e-30F), 0), 1); };
    const auto nearer = [](const Foot& a, const Foot& b)
    { return b.squaredDistance < a.squaredDistance ? b : a; };
    const float across = along(v - u, w - u);
    return nearer(nearer(at(along(u, w), 0), at(0, along(v, w))), at(1 - across, across));
  }
};

/// The labels on a triangle's two sides.
struct Wall
{
  std::uint64_t behind, inFront;

  VOXELCUT_HD bool operator==(const Wall& other) const
  {
    return behind == other.behind && inFront == other.inFront;
  }
};

/// Measures from one place to a Target, which has a `frame`, a `tree`, `Corners(item, three)` that
/// returns false for an item that is gone, and `WallOf(item)`. Lengths are the frame's, and count
/// from the origin.
template <class Target>
class Gauge
{
public:
  VOXELCUT_HD Gauge(const Target& target, const Vector3& origin)
    : target_(target)
    , origin_(origin)
  {
  }

  /// From now on, only this wall of the target counts.
  VOXELCUT_HD void Follow(const Wall& wall)
  {
    hasWitness_ = hasWitness_ && wall == wall_;
    wall_ = wall;
  }

  struct Nearest
  {
    std::uint32_t item; ///< UINT32_MAX if there is none within reach.
    Foot foot;
    Piece triangle;
  };

  VOXELCUT_HD Piece Local(const Vector3* corners) const
  {
    const Frame& frame = target_.frame;
    return { { frame.From(origin_, corners[0]), frame.From(origin_, corners[1]),
      frame.From(origin_, corners[2]) } };
  }

  /// Local, after moving the origin to a triangle that lies too far away for single precision.
  VOXELCUT_HD Piece Approach(const Vector3* corners)
  {
    const Piece piece = Local(corners);
    if (Length(piece.corners[0]) <= 256 * Length(piece.Side(piece.LongestSide())))
    {
      return piece;
    }
    origin_ = corners[0];
    hasWitness_ = false;
    return Local(corners);
  }

  VOXELCUT_HD const Vector3& Origin() const { return origin_; }

  VOXELCUT_COLD Nearest Find(const Float3& p, float reach) const
  {
    Nearest best = { UINT32_MAX, { reach * reach, 0, 0 }, {} };
    const Bounds spot = target_.frame.Box(origin_, { p, p });
    Bounds box = Grown(spot, reach);
    target_.tree.Search(box,
      [&](std::uint32_t item)
      {
        Vector3 corners[3];
        if (target_.WallOf(item) == wall_ && target_.Corners(item, corners))
        {
          const Piece triangle = Local(corners);
          if (const Foot foot = triangle.FootOf(p);
              foot.squaredDistance < best.foot.squaredDistance)
          {
            best = { item, foot, triangle };
            box = Grown(spot, ::sqrtf(foot.squaredDistance));
          }
        }
        return true;
      });
    return best;
  }

  /// The target has the wall. `reach` is a first guess, above 0.
  VOXELCUT_HD Nearest FindAny(const Float3& p, float reach) const
  {
    for (;; reach *= 4)
    {
      if (const Nearest nearest = Find(p, reach); nearest.item != UINT32_MAX)
      {
        return nearest;
      }
    }
  }

  enum class Then
  {
    Retry,
    Skip,
    Stop
  };

  /// Proves that all of a triangle is within `bound`. Where it cannot, it calls
  /// `fails(piece, point)`, with a point that is beyond the bound if it knows one, or else null.
  /// That may raise the bound, and returns what to do with the piece. It makes at most `splits`.
  template <class Fails>
  VOXELCUT_HD bool Cover(const Piece& whole, const float& bound, int splits, const Fails& fails)
  {
    Piece waiting[Depth];
    waiting[0] = whole;
    for (int count = 1; count > 0;)
    {
      const Piece piece = waiting[count - 1];
      Float3 beyond{};
      const Finding finding = Examine(piece, bound, beyond);
      if (finding == Finding::Within)
      {
        --count;
      }
      else if (finding == Finding::Unknown && count < Depth && splits > 0 &&
        Split(piece, count < Depth / 3, waiting[count - 1], waiting[count]))
      {
        ++count;
        --splits;
      }
      else if (const Then then = fails(piece, finding == Finding::Beyond ? &beyond : nullptr);
               then == Then::Stop)
      {
        return false;
      }
      else
      {
        count -= then == Then::Skip ? 1 : 0;
      }
    }
    return true;
  }

  /// The greater of `bound` and the triangle's distance, which it overstates by a few percent. The
  /// bound is positive, and the target has the wall.
  VOXELCUT_COLD float Farthest(const Piece& whole, float bound)
  {
    Cover(whole, bound, INT32_MAX,
      [&](const Piece& piece, const Float3* beyond)
      {
        if (!beyond)
        {
          int corner = 0;
          bound = Greatest(bound, ::sqrtf(SquaredReach(piece, corner)));
          return Then::Skip;
        }
        bound = 1.02F * Greatest(bound, ::sqrtf(FindAny(*beyond, 2 * bound).foot.squaredDistance));
        return Then::Retry;
      });
    return bound;
  }

private:
  static constexpr int Depth = 48;

  enum class Finding
  {
    Within,
    Beyond,
    Unknown
  };

  /// From the witness to the farthest corner.
  VOXELCUT_COLD float SquaredReach(const Piece& piece, int& corner) const
  {
    float farthest = -1;
    for (int i = 0; i < 3; ++i)
    {
      const float squared = witness_.FootOf(piece.corners[i]).squaredDistance;
      corner = squared > farthest ? i : corner;
      farthest = Greatest(farthest, squared);
    }
    return farthest;
  }

  VOXELCUT_COLD Finding Examine(const Piece& piece, float bound, Float3& beyond)
  {
    int corner = 0;
    const float squared = bound * bound;
    const float known = hasWitness_ ? witness_.FootOf(piece.Centre()).squaredDistance : Vast;
    if (known <= squared && SquaredReach(piece, corner) <= squared)
    {
      return Finding::Within;
    }
    beyond = piece.Centre();
    if (const Nearest nearest = Find(beyond, Least(bound, ::sqrtf(known)));
        nearest.item != UINT32_MAX)
    {
      witness_ = nearest.triangle;
      hasWitness_ = true;
    }
    else if (known > squared)
    {
      return Finding::Beyond;
    }
    if (SquaredReach(piece, corner) <= squared)
    {
      return Finding::Within;
    }
    // A corner that is too far above its witness is likely to be too far from all.
    beyond = piece.corners[corner];
    const float height =
      Dot(Unit(Cross(witness_.Side(0), witness_.Side(1))), beyond - witness_.corners[0]);
    return height * height > squared && Find(beyond, bound).item == UINT32_MAX ? Finding::Beyond
                                                                               : Finding::Unknown;
  }

  /// Cuts where the piece leaves its witness, or else in half, which surely makes it shorter.
  /// Returns false if it is too small.
  VOXELCUT_COLD bool Split(const Piece& piece, bool alongWitness, Piece& first, Piece& second) const
  {
    int side = piece.LongestSide();
    float share = 0.5F;
    const float size = Length(piece.Side(side));
    const float witnessSize = Length(witness_.Side(witness_.LongestSide()));
    const float rounding = Length(piece.corners[0]) * 1e-6F;
    if (size < witnessSize / 256 || size <= rounding)
    {
      return false;
    }
    const Float3 normal = Cross(witness_.Side(0), witness_.Side(1));
    float deepest = size * 1e-4F + rounding;
    for (int i = 0; alongWitness && size < 2 * witnessSize && i < 9; ++i)
    {
      const Float3 out = Unit(Cross(witness_.Side(i / 3), normal));
      const float from = Dot(out, piece.corners[i % 3] - witness_.corners[i / 3]);
      const float to = from + Dot(out, piece.Side(i % 3));
      if (const float depth = Least(Greatest(from, to), -Least(from, to)); depth > deepest)
      {
        deepest = depth;
        side = i % 3;
        share = from / (from - to);
      }
    }
    // The smaller goes second, and so is done first, which keeps few pieces waiting.
    first = second = piece;
    (share < 0.5F ? first : second).corners[side] =
      (share < 0.5F ? second : first).corners[(side + 1) % 3] =
        piece.corners[side] + piece.Side(side) * share;
    return true;
  }

  const Target& target_;
  Vector3 origin_;
  Wall wall_{};
  Piece witness_{};
  bool hasWitness_ = false;
};

}
}
