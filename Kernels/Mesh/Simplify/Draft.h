// The surface as it will be if the collapses of this round take place.
#pragma once

#include "Mesh/Simplify/Star.h"

namespace voxelcut::simplify
{
inline namespace VOXELCUT_PER_COMPILER
{

enum class Stage : std::uint8_t
{
  Bidding,
  Chosen, ///< No neighbour has bid less.
  Planned,
  Out
};

/// Point `b` joins `a`, which moves. No face has points of two that are planned.
struct Collapse
{
  Vector3 to;
  std::uint32_t a, b;
  Stage stage;
  Obstacle obstacle; ///< What a check has found against one that is planned.
};

/// A Target for a Gauge.
struct Draft : Surface
{
  Collapse* collapses;
  List live;    ///< The faces that were there when the round began.
  BoxTree tree; ///< Over those, as they are and as they will be.

  struct Change
  {
    std::uint32_t collapse; ///< Or None.
    int corner;             ///< The one that moves, or -1 if the face goes.
  };

  VOXELCUT_HD Change ChangeOf(const Face& face) const
  {
    Change change = { None, -1 };
    for (int i = 0; i < 3; ++i)
    {
      if (const std::uint64_t claim = points[face.points[i]].claim; claim < None)
      {
        change = { static_cast<std::uint32_t>(claim), change.collapse == None ? i : -1 };
      }
    }
    return change;
  }

  VOXELCUT_HD void CornersNow(const Face& face, Vector3* corners) const
  {
    for (int i = 0; i < 3; ++i)
    {
      corners[i] = points[face.points[i]].position;
    }
  }

  VOXELCUT_HD bool Corners(std::uint32_t item, Vector3* corners) const
  {
    const Face& face = faces[live.items[item]];
    const Change change = ChangeOf(face);
    CornersNow(face, corners);
    if (change.corner >= 0)
    {
      corners[change.corner] = collapses[change.collapse].to;
    }
    return change.collapse == None || change.corner >= 0;
  }

  VOXELCUT_HD Wall WallOf(std::size_t item) const { return WallOfFace(live.items[item]); }

  VOXELCUT_HD Bounds Box(std::size_t item) const
  {
    const Face& face = faces[live.items[item]];
    Vector3 corners[3];
    CornersNow(face, corners);
    const Change change = ChangeOf(face);
    return frame.Box(corners).With(
      frame.Of(change.collapse == None ? corners[0] : collapses[change.collapse].to));
  }
};

/// The input's triangles in the order of the faces. A Target for a Gauge.
struct Original
{
  Input input;
  Frame frame;
  const std::uint32_t* sources;
  std::uint32_t count;
  BoxTree tree;

  VOXELCUT_HD Wall WallOf(std::size_t item) const
  {
    return input.sides ? Wall{ input.Label(sources[item], 0), input.Label(sources[item], 1) }
                       : Wall{ 0, 1 };
  }

  VOXELCUT_HD bool Corners(std::size_t item, Vector3* corners) const
  {
    for (int i = 0; i < 3; ++i)
    {
      corners[i] = input.Position(input.Id(sources[item], i));
    }
    return true;
  }
};

VOXELCUT_HD void Apply(const Surface& surface, const Collapse& collapse)
{
  const std::uint32_t a = collapse.a;
  const std::uint32_t b = collapse.b;
  Hub& hub = surface.hubs[a];
  Hub& other = surface.hubs[b];
  surface.quadrics[a] =
    Pair(surface, a, b)
      .quadric.CountedFrom(surface.frame.From(surface.points[a].position, collapse.to));
  surface.points[a] = { collapse.to, Unclaimed };
  for (std::uint32_t corner = other.first; corner != None;)
  {
    Face& face = surface.faces[corner / 4];
    const std::uint32_t next = face.next[corner % 4];
    face.next[corner % 4] = hub.first;
    hub.first = corner;
    corner = next;
  }
  surface.ForBlades(a,
    [&](const Blade& blade)
    { surface.hubs[blade.from].stale = surface.hubs[blade.to].stale = true; });
  for (std::uint32_t corner = hub.first; corner != None;)
  {
    Face& face = surface.faces[corner / 4];
    const std::uint32_t at = corner % 4;
    if (face.points[at] == b)
    {
      const bool goes = face.points[(at + 1) % 3] == a || face.points[(at + 2) % 3] == a;
      face.points[goes ? 0 : at] = goes ? None : a;
    }
    corner = face.next[at];
  }
  hub.kind = other.kind > hub.kind ? other.kind : hub.kind;
  other.kind = Kind::Gone;
}

}
}
