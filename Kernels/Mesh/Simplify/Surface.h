// A mesh while it is simplified. Points and faces keep their numbers and their places in memory.
#pragma once

#include "Mesh/Distance.h"
#include "Mesh/Simplify/Engine.h"
#include "Mesh/Simplify/Quadric.h"

namespace voxelcut::simplify
{
inline namespace VOXELCUT_PER_COMPILER
{

constexpr std::uint32_t None = UINT32_MAX;

/// The mesh as it was given, where the executor can read it.
struct Input
{
  const void* points;
  const void* triangles;
  const void* sides; ///< Or null.
  bool doublePoints;
  bool wideIds;
  int sideBytes;

  VOXELCUT_HD std::int64_t Id(std::size_t triangle, int corner) const
  {
    const std::size_t at = 3 * triangle + corner;
    return wideIds ? static_cast<const std::int64_t*>(triangles)[at]
                   : static_cast<const std::int32_t*>(triangles)[at];
  }

  VOXELCUT_HD Vector3 Position(std::size_t point) const
  {
    if (doublePoints)
    {
      return static_cast<const Vector3*>(points)[point];
    }
    const Float3 p = static_cast<const Float3*>(points)[point];
    return { p.x, p.y, p.z };
  }

  /// The bits of the label behind a triangle, or with `side` 1 of that in front.
  VOXELCUT_HD std::uint64_t Label(std::size_t triangle, int side) const
  {
    const std::size_t at = 2 * triangle + side;
    switch (sides ? sideBytes : 0)
    {
      case 0:
        return side;
      case 1:
        return static_cast<const std::uint8_t*>(sides)[at];
      case 2:
        return static_cast<const std::uint16_t*>(sides)[at];
      case 4:
        return static_cast<const std::uint32_t*>(sides)[at];
      default:
        return static_cast<const std::uint64_t*>(sides)[at];
    }
  }
};

/// A corner's number is four times its face's, plus 0, 1 or 2.
struct Face
{
  std::uint32_t points[3]; ///< The first is None once the face is gone.
  std::uint32_t next[3];   ///< Another corner at the same point, or None.

  VOXELCUT_HD bool IsGone() const { return points[0] == None; }
};

struct Point
{
  Vector3 position;
  /// Below None, the number of the collapse that is about to move it. Otherwise the best bid so
  /// far.
  std::uint64_t claim;
};

constexpr std::uint64_t Unclaimed = UINT64_MAX;

/// A seam is an edge that does not simply join two faces of one wall. The greater kind survives.
enum class Kind : std::uint8_t
{
  Inner,
  OnSeam,
  Fixed,   ///< On an open border, where seams meet, or not manifold.
  Crowded, ///< It has too many faces to be looked at, or has not been looked at yet.
  Gone
};

/// The cheapest of a point's edges to higher numbers that has not been refused.
struct Offer
{
  float cost;
  std::uint32_t partner; ///< Or None.

  VOXELCUT_HD bool operator<(const Offer& other) const
  {
    return cost < other.cost || (cost == other.cost && partner < other.partner);
  }
};

struct Hub
{
  Offer offer;
  std::uint32_t first; ///< Of its corners, which are in no order.
  Kind kind;
  bool stale;          ///< Something has changed around it.
  std::uint16_t round; ///< The last in which it was beside a planned collapse.
};

/// The face at one of a point's corners, and the two points that follow it.
struct Blade
{
  std::uint32_t face, from, to;
};

constexpr int MostBlades = 24;

struct Surface
{
  static constexpr int MostCaps = 8;

  Input input;
  Frame frame;
  Point* points;
  Hub* hubs;
  Quadric* quadrics;
  Face* faces;
  std::uint32_t* sources; ///< Each face's triangle in the input.
  bool* inCap;
  /// No point may pass these planes.
  struct
  {
    Vector3 normal;
    double at;
  } caps[MostCaps];
  int capCount;
  float tolerance; ///< In the frame, as the next are; or Vast.
  float longestEdge;
  float faceArea;  ///< The input's mean.
  float thickness; ///< The volume over the area.
  float crumb;     ///< If every collapse lost this much volume, a hundredth would be lost.

  VOXELCUT_HD Float3 From(std::uint32_t origin, std::uint32_t point) const
  {
    return frame.From(points[origin].position, points[point].position);
  }

  /// How far the input's precision may have moved a point.
  VOXELCUT_HD float Rounding(std::uint32_t point) const
  {
    const Vector3& p = points[point].position;
    return static_cast<float>(
      ::sqrt(Dot(p, p)) * frame.scale * (input.doublePoints ? 1e-15 : 2e-7));
  }

  VOXELCUT_HD std::uint64_t Label(std::uint32_t face, int side) const
  {
    return input.sides ? input.Label(sources[face], side) : side;
  }

  VOXELCUT_HD Wall WallOfFace(std::uint32_t face) const
  {
    return { Label(face, 0), Label(face, 1) };
  }

  VOXELCUT_HD bool SameWall(std::uint32_t a, std::uint32_t b) const
  {
    return WallOfFace(a) == WallOfFace(b);
  }

  /// Stops at the first that fails the test.
  template <class Test>
  VOXELCUT_HD bool AllBlades(std::uint32_t point, const Test& test) const
  {
    for (std::uint32_t corner = hubs[point].first; corner != None;)
    {
      const Face& face = faces[corner / 4];
      const std::uint32_t at = corner % 4;
      if (!test(Blade{
            corner / 4, face.points[at == 2 ? 0 : at + 1], face.points[at == 0 ? 2 : at - 1] }))
      {
        return false;
      }
      corner = face.next[at];
    }
    return true;
  }

  template <class Visit>
  VOXELCUT_HD void ForBlades(std::uint32_t point, const Visit& visit) const
  {
    AllBlades(point, [&](const Blade& blade) { return visit(blade), true; });
  }

  /// Lists them by face, so that no sum depends on the order of the corners. Returns their number,
  /// which may be more than the MostBlades that are listed.
  VOXELCUT_COLD int Blades(std::uint32_t point, Blade* blades) const
  {
    int count = 0;
    ForBlades(point,
      [&](const Blade& blade)
      {
        if (int at = count++; at < MostBlades)
        {
          for (; at > 0 && blades[at - 1].face < blade.face; --at)
          {
            blades[at] = blades[at - 1];
          }
          blades[at] = blade;
        }
      });
    return count;
  }
};

/// Some numbers, where the executor can read them.
struct List
{
  std::uint32_t* items;
  std::uint32_t count;
};

/// Writes pick(i) for all i below `count` to `target`, in order, but for those that are None.
/// `places` has room for count + 1.
template <class Executor, class Pick>
List Select(
  Executor& executor, std::size_t count, std::uint32_t* places, std::uint32_t* target, Pick pick)
{
  executor.ForEach(
    count, [=] VOXELCUT_LAMBDA(std::size_t i) { places[i] = pick(i) != None ? 1 : 0; });
  const std::uint32_t total = executor.ScanWithTotal(places, count);
  executor.ForEach(count,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      if (places[i] != places[i + 1])
      {
        target[places[i]] = pick(i);
      }
    });
  return { target, total };
}

template <class Executor, class T>
Buffer<T> Filled(Executor& executor, std::size_t count, T value)
{
  Buffer<T> buffer = executor.template Scratch<T>(count);
  T* values = buffer.Data();
  executor.ForEach(count, [=] VOXELCUT_LAMBDA(std::size_t i) { values[i] = value; });
  return buffer;
}

/// No two numbers give the same one.
VOXELCUT_HD std::uint32_t Shuffled(std::uint32_t number)
{
  number = (number ^ number >> 16) * 0x9e3779b1U;
  number = (number ^ number >> 15) * 0x85ebca6bU;
  return number ^ number >> 16;
}

}
}
