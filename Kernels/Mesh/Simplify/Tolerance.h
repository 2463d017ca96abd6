// The distance between the input and the simplified surface, both ways. Each wall is measured
// against its own counterpart, so the distance also holds for each label.
#pragma once

#include "Mesh/Distance.h"
#include "Mesh/Simplify/Draft.h"

namespace voxelcut::simplify
{
inline namespace VOXELCUT_PER_COMPILER
{

/// Calls work(i, part) for all parts below partsOf(i), for all i below `count`.
template <class Executor, class PartsOf, class Work>
void ForParts(Executor& executor, std::size_t count, PartsOf partsOf, Work work)
{
  const Buffer<std::uint32_t> buffer = executor.template Scratch<std::uint32_t>(count + 1);
  std::uint32_t* starts = buffer.Data();
  executor.ForEach(
    count, [=] VOXELCUT_LAMBDA(std::size_t i) { starts[i] = partsOf(i); }, 256);
  executor.ForEachLong(
    executor.ScanWithTotal(starts, count),
    [=] VOXELCUT_LAMBDA(std::size_t task)
    {
      std::size_t i = 0;
      for (std::size_t end = count; end - i > 1;)
      {
        const std::size_t middle = (i + end) / 2;
        (starts[middle] <= task ? i : end) = middle;
      }
      work(i, static_cast<int>(task - starts[i]));
    },
    16);
}

/// Along each side, so that a part lies over few of the input's faces. A GPU's thread is slow, and
/// all others wait for the one that has most to do.
VOXELCUT_HD int CutsOf(const Surface& surface, const Piece& piece)
{
  constexpr float FacesPerPart = 6;
  const float area = Length(Cross(piece.Side(0), piece.Side(1))) / 2;
  return 1 +
    static_cast<int>(Least(::sqrtf(area / (FacesPerPart * surface.faceArea + 1e-30F)), 255));
}

/// The faces that a collapse moves, as they will be, in parts.
struct MovedFaces : Star
{
  Float3 tip;

  VOXELCUT_HD MovedFaces(const Draft& draft, const Collapse& collapse)
    : Star(draft, collapse.a, collapse.b)
    , tip(draft.frame.From(draft.points[a].position, collapse.to))
  {
  }

  VOXELCUT_HD Piece Whole(int wing) const { return { { tip, wings[wing].from, wings[wing].to } }; }

  VOXELCUT_HD int Parts(const Draft& draft, int wing) const
  {
    const int cuts = CutsOf(draft, Whole(wing));
    return cuts * cuts;
  }

  VOXELCUT_HD int Parts(const Draft& draft) const
  {
    int parts = 0;
    for (int wing = 0; wing < kept; ++wing)
    {
      parts += Parts(draft, wing);
    }
    return parts;
  }

  /// Whether a part surely stays within the tolerance of the input.
  VOXELCUT_COLD bool StaysNear(const Draft& draft, const Original& original, int part) const
  {
    int wing = 0;
    for (; part >= Parts(draft, wing); ++wing)
    {
      part -= Parts(draft, wing);
    }
    Gauge<Original> gauge(original, draft.points[a].position);
    gauge.Follow(draft.WallOfFace(wings[wing].blade.face));
    return gauge.Cover(Whole(wing).Part(CutsOf(draft, Whole(wing)), part), draft.tolerance,
      INT32_MAX, [](const Piece&, const Float3*) { return Gauge<Original>::Then::Stop; });
  }
};

/// Sets a bit for each triangle of the input that may count on the faces of a collapse.
VOXELCUT_COLD inline void MarkNear(
  const Draft& draft, const Original& original, const Collapse& collapse, std::uint32_t* bits)
{
  const Star star(draft, collapse.a, collapse.b);
  const Vector3& origin = draft.points[collapse.a].position;
  Bounds box = BoundsOf(draft.frame.From(origin, collapse.to), {}, star.edge);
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

/// Objects to the collapses around any part of these triangles of the input that the draft would
/// leave behind. Marks those that must be looked at again.
VOXELCUT_COLD inline void KeepNear(
  const Draft& draft, const Original& original, const List& triangles, std::uint32_t* marks)
{
  Vector3 corners[3];
  original.Corners(triangles.items[0], corners);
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
  // What needs more lies right at the tolerance, and is safely taken to leave it.
  constexpr int MostSplits = 32;
  for (std::uint32_t i = 0; i < triangles.count; ++i)
  {
    const std::uint32_t number = triangles.items[i];
    original.Corners(number, corners);
    gauge.Follow(original.WallOf(number));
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
    if (!isUntouched && !gauge.Cover(triangle, draft.tolerance, MostSplits, object))
    {
      AtomicOr(marks[number / 32], 1U << number % 32);
    }
  }
}

/// The greatest distance that any thread has offered.
struct Record
{
  std::uint64_t* inverted;

  VOXELCUT_HD void Offer(float distance) const
  {
    if (~BitsOf(distance) < AtomicLoad(*inverted))
    {
      AtomicMin(*inverted, ~BitsOf(distance));
    }
  }

  template <class Executor>
  float Read(Executor& executor) const
  {
    return static_cast<float>(RealOf(~executor.Read(inverted)));
  }
};

/// In the frame.
template <class Executor>
float DistanceBetween(Executor& executor, const Draft& draft, const Original& original)
{
  constexpr float Slight = Frame::Width * 1e-7F;
  const Buffer<std::uint64_t> buffer = Filled(executor, 1, ~BitsOf(Slight));
  const Record record = { buffer.Data() };
  // A high bound is quick to prove, so some corners go first to raise it.
  constexpr std::size_t Stride = 16;
  executor.ForEachLong((original.count + Stride - 1) / Stride,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      Vector3 corners[3];
      original.Corners(i * Stride, corners);
      Gauge<Draft> gauge(draft, corners[0]);
      gauge.Follow(original.WallOf(i * Stride));
      const Piece piece = gauge.Local(corners);
      const float guess = Slight + Length(piece.Side(piece.LongestSide())) / 8;
      record.Offer(::sqrtf(gauge.FindAny({}, guess).foot.squaredDistance));
    },
    256);

  const float sampled = record.Read(executor);
  constexpr std::size_t Run = 4;
  executor.ForEachLong((original.count + Run - 1) / Run,
    [=] VOXELCUT_LAMBDA(std::size_t task)
    {
      Vector3 corners[3];
      original.Corners(task * Run, corners);
      Gauge<Draft> gauge(draft, corners[0]);
      float farthest = sampled;
      for (std::size_t i = task * Run; i < (task + 1) * Run && i < original.count; ++i)
      {
        original.Corners(i, corners);
        gauge.Follow(original.WallOf(i));
        farthest = gauge.Farthest(gauge.Approach(corners), farthest);
      }
      record.Offer(farthest);
    },
    64);

  const float oneWay = record.Read(executor);
  const auto faceOf = [=] VOXELCUT_LAMBDA(std::size_t i, Vector3 * corners) -> Piece
  {
    draft.Corners(static_cast<std::uint32_t>(i), corners);
    return Gauge<Original>(original, corners[0]).Local(corners);
  };
  ForParts(
    executor, draft.live.count,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      Vector3 corners[3];
      const int cuts = CutsOf(draft, faceOf(i, corners));
      return cuts * cuts;
    },
    [=] VOXELCUT_LAMBDA(std::size_t i, int part)
    {
      Vector3 corners[3];
      const Piece face = faceOf(i, corners);
      Gauge<Original> gauge(original, corners[0]);
      gauge.Follow(draft.WallOf(i));
      record.Offer(gauge.Farthest(face.Part(CutsOf(draft, face), part), oneWay));
    });
  return record.Read(executor);
}

}
}
