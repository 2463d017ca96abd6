// The distance between the input and the simplified surface, both ways. Each wall is measured
// against its own counterpart, so the distance also holds for each label.
#pragma once

#include "Mesh/Distance.h"
#include "Mesh/Simplify/Draft.h"

namespace voxelcut::simplify
{
inline namespace VOXELCUT_PER_COMPILER
{

/// Whether the faces that a collapse moves stay within the tolerance of the input.
VOXELCUT_COLD inline bool StaysNear(
  const Draft& draft, const Original& original, const Collapse& collapse)
{
  const Star star(draft, collapse.a, collapse.b);
  const Vector3& origin = draft.points[collapse.a].position;
  const Float3 p = draft.frame.From(origin, collapse.to);
  Gauge<Original> gauge(original, origin);
  bool near = true;
  for (int i = 0; near && i < star.kept; ++i)
  {
    gauge.Follow(draft.WallOfFace(star.wings[i].blade.face));
    near = gauge.Cover({ { p, star.wings[i].from, star.wings[i].to } }, draft.tolerance,
      [](const Piece&, const Float3*) { return Gauge<Original>::Then::Stop; });
  }
  return near;
}

/// Sets a bit for each triangle of the input that may count on the faces of a collapse.
VOXELCUT_COLD inline void MarkNear(
  const Draft& draft, const Original& original, const Collapse& collapse, std::uint32_t* bits)
{
  const Star star(draft, collapse.a, collapse.b);
  const Vector3& origin = draft.points[collapse.a].position;
  Bounds box = NoBounds().With(draft.frame.From(origin, collapse.to)).With({}).With(star.edge);
  for (int i = 0; i < star.count; ++i)
  {
    box = box.With(star.wings[i].from).With(star.wings[i].to);
  }
  original.tree.Search(draft.frame.Box(origin, Grown(box, draft.tolerance)),
    [&](std::uint32_t item)
    {
      AtomicOr(bits[item / 32], 1U << item % 32);
      return true;
    });
}

/// Whether the second lies farther than `gap` outside one of the first's sides.
VOXELCUT_HD bool AreApart(const Piece& a, const Piece& b, float gap)
{
  const Float3 normal = Cross(a.Side(0), a.Side(1));
  bool apart = false;
  for (int i = 0; i < 3 && !apart; ++i)
  {
    const Float3 out = Unit(Cross(a.Side(i), normal));
    const float edge =
      Greatest(Dot(out, a.corners[0]), Greatest(Dot(out, a.corners[1]), Dot(out, a.corners[2])));
    apart = Least(Dot(out, b.corners[0]), Least(Dot(out, b.corners[1]), Dot(out, b.corners[2]))) >
      edge + gap;
  }
  return apart;
}

/// Objects to the collapses around any part of the marked triangles, of the 32 from `first` on,
/// that the draft would leave behind. Clears the marks.
VOXELCUT_COLD inline void KeepNear(
  const Draft& draft, const Original& original, std::size_t first, std::uint32_t& marks)
{
  Vector3 corners[3];
  original.Corners(first, corners);
  Gauge<Draft> gauge(draft, corners[0]);
  const Vector3& origin = gauge.Origin();
  const auto object = [&](const Piece& piece, const Float3* beyond)
  {
    const Float3 spot = beyond ? *beyond : piece.Centre();
    const Float3 size = piece.Box().high - piece.Box().low;
    // Nothing was beyond the tolerance before, so a face that is now within it is to blame. Without
    // such a point, so is any that could be within it of the piece.
    const float reach = draft.tolerance * 1.001F + (beyond ? 0 : Length(size));
    bool blamed = false;
    const auto blame = [&](float within)
    {
      draft.tree.Search(draft.frame.Box(origin, Grown({ spot, spot }, within)),
        [&](std::uint32_t item)
        {
          const Face& face = draft.faces[draft.live.items[item]];
          Vector3 now[3];
          draft.CornersNow(face, now);
          if (const std::uint32_t collapse = draft.ChangeOf(face).collapse;
              collapse != None && gauge.Local(now).FootOf(spot).squaredDistance <= within * within)
          {
            draft.collapses[collapse].obstacle = Obstacle::Tolerance;
            blamed = true;
          }
          return true;
        });
    };
    blame(reach);
    if (!blamed && beyond)
    {
      blame(reach + Length(size));
    }
    // The triangle is looked at again once they are out.
    return blamed && beyond ? Gauge<Draft>::Then::Stop : Gauge<Draft>::Then::Skip;
  };
  std::uint32_t again = 0;
  for (; marks != 0; marks &= marks - 1)
  {
    original.Corners(first + LowestBit(marks), corners);
    gauge.Follow(original.WallOf(first + LowestBit(marks)));
    // It was within the tolerance before, so it still is unless a face near it changes.
    const Piece triangle = gauge.Approach(corners);
    const bool isUntouched =
      draft.tree.Search(draft.frame.Box(origin, Grown(triangle.Box(), draft.tolerance)),
        [&](std::uint32_t item)
        {
          const Face& face = draft.faces[draft.live.items[item]];
          if (draft.ChangeOf(face).collapse == None)
          {
            return true;
          }
          Vector3 now[3];
          draft.CornersNow(face, now);
          return AreApart(gauge.Local(now), triangle, draft.tolerance);
        });
    again |=
      isUntouched || gauge.Cover(triangle, draft.tolerance, object) ? 0 : 1U << LowestBit(marks);
  }
  marks = again;
}

/// The greater of `bound` and the farthest that the triangles of one lie from the other. It looks
/// at one run of them in every `stride`.
template <class Executor, class From, class To>
float Farthest(Executor& executor, const From& from, std::size_t count, const To& to, float bound,
  std::size_t run, std::size_t stride)
{
  const Buffer<std::uint64_t> buffer = Filled(executor, 1, ~BitsOf(bound));
  std::uint64_t* least = buffer.Data();
  executor.ForEach((count + run * stride - 1) / (run * stride),
    [=] VOXELCUT_LAMBDA(std::size_t task)
    {
      const std::size_t first = task * run * stride;
      Vector3 corners[3];
      from.Corners(static_cast<std::uint32_t>(first), corners);
      Gauge<To> gauge(to, corners[0]);
      float farthest = bound;
      for (std::size_t i = first; i < first + run && i < count; ++i)
      {
        from.Corners(static_cast<std::uint32_t>(i), corners);
        gauge.Follow(from.WallOf(i));
        farthest = gauge.Farthest(gauge.Approach(corners), farthest);
      }
      if (farthest > bound)
      {
        AtomicMin(*least, ~BitsOf(farthest));
      }
    },
    16);
  return static_cast<float>(RealOf(~executor.Read(buffer.Data())));
}

/// In the frame. A high bound is quick to prove, so a few triangles go first to raise it.
template <class Executor>
float DistanceBetween(Executor& executor, const Draft& draft, const Original& original)
{
  float bound = Frame::Width * 1e-7F;
  bound = Farthest(executor, original, original.count, draft, bound, 1, 256);
  bound = Farthest(executor, original, original.count, draft, bound, 16, 1);
  return Farthest(executor, draft, draft.live.count, original, bound, 4, 1);
}

}
}
