// Whether a planned collapse keeps clear of the rest of the surface, whichever others take place.
#pragma once

#include "Mesh/Simplify/Draft.h"

namespace voxelcut::simplify
{
inline namespace VOXELCUT_PER_COMPILER
{

class Clearance
{
public:
  VOXELCUT_HD Clearance(const Draft& draft, std::uint32_t number)
    : draft_(draft)
    , number_(number)
    , star_(draft, draft.collapses[number].a, draft.collapses[number].b)
    , origin_(draft.points[star_.a].position)
    , p_(draft.frame.From(origin_, draft.collapses[number].to))
    , swept_(BoundsOf(p_, {}, star_.edge))
  {
    float rim = 0;
    Float3 facing{};
    for (int i = 0; i < star_.kept; ++i)
    {
      boxes_[i] = BoundsOf(p_, star_.wings[i].from, star_.wings[i].to);
      swept_ = swept_.With(boxes_[i].low).With(boxes_[i].high);
      facing = facing + star_.After(i, p_).Normal();
      rim += Length(star_.wings[i].to - star_.wings[i].from);
    }
    wide_ = WideGap * rim / static_cast<float>(star_.kept);
    isDisc_ = IsDisc(Unit(facing));
    if (isDisc_)
    {
      RaiseFences(Unit(facing));
    }
  }

  VOXELCUT_HD bool Holds() const
  {
    if (star_.HasNoLength())
    {
      return true;
    }
    // Each kind of work has a loop of its own, so that the threads of a GPU stay in step.
    std::uint32_t near[Batch];
    int count = 0;
    const auto gather = [&](std::uint32_t item)
    {
      near[count++] = item;
      const bool isFull = count == Batch;
      count %= Batch;
      return !isFull || HoldsAgainst(near, Batch);
    };
    return draft_.tree.Search(draft_.frame.Box(origin_, Grown(swept_, wide_)), gather) &&
      HoldsAgainst(near, count) && (isDisc_ || HoldsWithin());
  }

private:
  /// Narrower gaps and sharper folds would give a mesher flat tetrahedra. A gap is counted in
  /// edges, and a fold as by Opening: this one has 30 degrees.
  static constexpr float WideGap = 0.04F;
  static constexpr float WideFold = 0.134F;
  static constexpr int Fences = 8;
  static constexpr int Batch = 128;

  /// The worst of some pairs of faces, as squared shares of what is wide.
  struct Room
  {
    float gap = 1;
    float fold = 1;

    VOXELCUT_HD bool IsWide() const { return gap >= 1 && fold >= 1; }

    VOXELCUT_HD bool IsOpen() const { return gap > 0 && fold > 1e-6F; }

    /// What was narrow already may stay so.
    VOXELCUT_HD bool IsNoWorseThan(const Room& before) const
    {
      return gap >= (before.gap < 1 ? before.gap / 2 : 1) && fold >= before.fold;
    }
  };

  /// A wafer's two sides are joined by needles, which can only give way to a sharp fold. It is a
  /// wafer only if its volume does not matter.
  VOXELCUT_COLD bool IsWafer() const
  {
    Float3 sum{};
    float area = 0;
    for (int i = 0; i < star_.count; ++i)
    {
      sum = sum + star_.Before(i).Normal();
      area += Length(star_.Before(i).Normal());
    }
    const float worst = star_.SliversBefore().worst;
    return Length(sum) < 0.6F * area && worst < 0.1F &&
      area * ::sqrtf(area) * worst < 100 * draft_.crumb;
  }

  VOXELCUT_HD bool Allows(const Room& after, const Facet<Float3>* other) const
  {
    return after.IsWide() ||
      (after.IsOpen() && (after.IsNoWorseThan(RoomBefore(other)) || IsWafer()));
  }

  VOXELCUT_COLD void Include(Room& room, const Facet<Float3>& a, const Facet<Float3>& b) const
  {
    const unsigned ofA = a.SharedWith(b);
    const unsigned ofB = b.SharedWith(a);
    if ((ofA & (ofA - 1)) != 0)
    {
      room.fold = Least(room.fold, ofA == 7 ? 0 : Opening(a, ofA, b, ofB) / WideFold);
      return;
    }
    if (ofA != 0 && AreBackToBack(a, LowestBit(ofA), b, LowestBit(ofB)))
    {
      return;
    }
    if (const float gap = SquaredGap(a, ofA, b, ofB, wide_ * wide_); gap < wide_ * wide_)
    {
      float size = 0;
      for (int i = 0; i < 3; ++i)
      {
        size = Greatest(
          size, Greatest(Dot(a.corners[i], a.corners[i]), Dot(b.corners[i], b.corners[i])));
      }
      room.gap = Least(room.gap, gap > 4e-12F * size ? gap / (wide_ * wide_) : 0);
    }
  }

  /// A quick test for two with a common corner: whether a plane through it has one well on each
  /// side.
  static VOXELCUT_HD bool AreBackToBack(
    const Facet<Float3>& a, int i, const Facet<Float3>& b, int j)
  {
    const Float3 spokes[] = { a.Side(i), a.corners[(i + 2) % 3] - a.corners[i], b.Side(j),
      b.corners[(j + 2) % 3] - b.corners[j] };
    const Float3 axis = spokes[0] + spokes[1] - spokes[2] - spokes[3];
    const float least = Least(Least(Dot(axis, spokes[0]), Dot(axis, spokes[1])),
      -Greatest(Dot(axis, spokes[2]), Dot(axis, spokes[3])));
    return least > 0.02F * Dot(axis, axis);
  }

  /// Whether the new star, seen along a direction, is a fan that goes round once and nowhere
  /// steeply.
  VOXELCUT_HD bool IsDisc(const Float3& facing) const
  {
    if (draft_.hubs[star_.a].kind != Kind::Inner || draft_.hubs[star_.b].kind != Kind::Inner)
    {
      return false;
    }
    const Float3 across = Cross(facing, star_.wings[0].from + star_.wings[0].to - p_ * 2);
    int turns = 0;
    for (int i = 0; i < star_.kept; ++i)
    {
      const Float3 from = star_.wings[i].from - p_;
      const Float3 to = star_.wings[i].to - p_;
      const Float3 normal = Cross(from, to);
      const float along = Dot(normal, facing);
      if (!(along > 0 && along * along > 0.3F * Dot(normal, normal) &&
            along > 0.02F * (Dot(from, from) + Dot(to, to))))
      {
        return false;
      }
      turns += Dot(across, from) <= 0 && Dot(across, to) > 0 ? 1 : 0;
    }
    return turns == 1;
  }

  /// A fence stands on an edge of the rim, along `facing`, with all the rest of the star well
  /// inside.
  VOXELCUT_HD void RaiseFences(const Float3& facing)
  {
    int count = 0;
    for (int i = 0; i < star_.kept && count < Fences; ++i)
    {
      const Star::Wing& wing = star_.wings[i];
      const Float3 out = Unit(Cross(wing.to - wing.from, facing));
      const float at = Dot(out, wing.from);
      int near =
        Greatest(Dot(out, p_) + wide_, Greatest(Dot(out, star_.edge), 0) - wide_) > at ? 1 : 0;
      for (int j = 0; j < star_.kept; ++j)
      {
        near += Dot(out, star_.wings[j].from) > at - wide_ ? 1 : 0;
      }
      if (near == 2)
      {
        fences_.x[count] = out.x, fences_.y[count] = out.y, fences_.z[count] = out.z;
        fences_.from[count] = wing.blade.from, fences_.to[count] = wing.blade.to;
        fences_.beyond[count++] = at + wide_;
      }
    }
  }

  /// Whether each corner of a face lies well outside one fence, or is one of its posts.
  VOXELCUT_HD bool IsFencedOff(const Facet<Float3>& other) const
  {
    int off = 0;
    VOXELCUT_VECTORISE
    for (int i = 0; i < Fences; ++i)
    {
      const auto outside = [&](int k)
      {
        const Float3& p = other.corners[k];
        return static_cast<int>(
                 Dot({ fences_.x[i], fences_.y[i], fences_.z[i] }, p) > fences_.beyond[i]) |
          static_cast<int>(other.ids[k] == fences_.from[i]) |
          static_cast<int>(other.ids[k] == fences_.to[i]);
      };
      off |= outside(0) & outside(1) & outside(2);
    }
    return off != 0;
  }

  VOXELCUT_COLD bool HoldsWithin() const
  {
    Room after;
    for (int i = 1; i < star_.kept; ++i)
    {
      for (int j = 0; j < i; ++j)
      {
        Include(after, star_.After(i, p_), star_.After(j, p_));
      }
    }
    return Allows(after, nullptr);
  }

  static VOXELCUT_HD Bounds BoxOf(const Facet<Float3>& facet)
  {
    return BoundsOf(facet.corners[0], facet.corners[1], facet.corners[2]);
  }

  /// What lies outside this is a wide gap away.
  VOXELCUT_HD Bounds Around(const Facet<Float3>& facet) const { return Grown(BoxOf(facet), wide_); }

  /// Between the star as it is and another face, or else within the star.
  VOXELCUT_COLD Room RoomBefore(const Facet<Float3>* other) const
  {
    Room room;
    std::uint64_t wings = 0;
    for (int i = 0; i < star_.count; ++i)
    {
      wings |= !other || Around(*other).Meets(BoxOf(star_.Before(i))) ? std::uint64_t{ 1 } << i : 0;
    }
    for (; wings != 0; wings &= wings - 1)
    {
      const int i = LowestBit(wings);
      for (int j = 0; j < (other ? 1 : i); ++j)
      {
        Include(room, star_.Before(i), other ? *other : star_.Before(j));
      }
    }
    return room;
  }

  VOXELCUT_HD Facet<Float3> FacetOf(const Face& face) const
  {
    Facet<Float3> facet;
    for (int i = 0; i < 3; ++i)
    {
      facet.ids[i] = face.points[i];
      facet.corners[i] = draft_.frame.From(origin_, draft_.points[face.points[i]].position);
    }
    return facet;
  }

  VOXELCUT_HD Facet<Float3> Moved(Facet<Float3> facet, const Draft::Change& change) const
  {
    const Float3 to = draft_.frame.From(origin_, draft_.collapses[change.collapse].to);
    for (int i = 0; i < 3; ++i)
    {
      facet.corners[i] = i == change.corner ? to : facet.corners[i];
    }
    return facet;
  }

  /// Against some live faces as they are, and as they will be.
  VOXELCUT_COLD bool HoldsAgainst(const std::uint32_t* items, int count) const
  {
    // Twice an item's place in the list, plus 1 for what it will be.
    std::uint8_t close[2 * Batch];
    int closeCount = 0;
    for (int i = 0; i < count; ++i)
    {
      const Face& face = draft_.faces[draft_.live.items[items[i]]];
      const Draft::Change change = draft_.ChangeOf(face);
      if (change.collapse == number_)
      {
        continue;
      }
      const Facet<Float3> other = FacetOf(face);
      close[closeCount] = static_cast<std::uint8_t>(2 * i);
      closeCount += isDisc_ && IsFencedOff(other) ? 0 : 1;
      // Of two collapses that would meet, the later gives way.
      if (change.collapse < number_ && change.corner >= 0)
      {
        close[closeCount] = static_cast<std::uint8_t>(2 * i + 1);
        closeCount += isDisc_ && IsFencedOff(Moved(other, change)) ? 0 : 1;
      }
    }
    for (int i = 0; i < closeCount; ++i)
    {
      const Face& face = draft_.faces[draft_.live.items[items[close[i] / 2]]];
      if (!HoldsInDetail(
            close[i] % 2 == 0 ? FacetOf(face) : Moved(FacetOf(face), draft_.ChangeOf(face))))
      {
        return false;
      }
    }
    return true;
  }

  VOXELCUT_COLD bool HoldsInDetail(const Facet<Float3>& other) const
  {
    const Float3& first = other.corners[0];
    const Bounds box = Around(other);
    unsigned wings = 0;
    for (int i = 0; i < star_.kept; ++i)
    {
      wings |= box.Meets(boxes_[i]) ? 1U << i : 0;
    }
    Room after;
    bool isNeighbour = false;
    for (; wings != 0; wings &= wings - 1)
    {
      const Facet<Float3> own = star_.After(LowestBit(wings), p_);
      isNeighbour = isNeighbour || own.SharedWith(other) != 0;
      Include(after, own, other);
    }
    return Allows(after, &other) &&
      (isNeighbour || !swept_.Meets({ first, first }) || !Passes(first));
  }

  /// Whether the surface passes over a point. A speck could so change sides without being touched.
  VOXELCUT_COLD bool Passes(const Float3& point) const
  {
    int passes = 0;
    for (int i = 0; i < star_.count; ++i)
    {
      const Float3 tip = star_.Tip(i) - point;
      const Float3 end = p_ - point;
      const Float3 from = star_.wings[i].from - point;
      const Float3 to = star_.wings[i].to - point;
      const Float3 base = Cross(from, to);
      const Float3 path = Cross(tip, end);
      const int above =
        (Dot(base, tip) > 0) + (Dot(base, end) < 0) + (Dot(path, from) > 0) + (Dot(path, to) < 0);
      passes += above == 4 ? 1 : above == 0 && Dot(path, path) > 0 ? -1 : 0;
    }
    return passes != 0;
  }

  const Draft& draft_;
  std::uint32_t number_;
  Star star_;
  Vector3 origin_;
  Float3 p_;
  Bounds swept_;
  Bounds boxes_[MostBlades];
  float wide_ = 0;
  bool isDisc_ = false;
  struct
  {
    float x[Fences], y[Fences], z[Fences], beyond[Fences];
    std::uint32_t from[Fences], to[Fences];
  } fences_ = {};
};

}
}
