// Makes a Surface of the input. Points and faces are numbered by where they lie, so that neighbours
// are close in memory, and the input's order and its split into pieces leave no trace.
#pragma once

#include "Mesh/Simplify/Surface.h"

namespace voxelcut::simplify
{
inline namespace VOXELCUT_PER_COMPILER
{

/// What a Surface lies in.
struct Storage
{
  Surface surface{};
  std::uint32_t pointCount = 0;
  std::uint32_t faceCount = 0;
  Buffer<Point> points;
  Buffer<Hub> hubs;
  Buffer<Quadric> quadrics;
  Buffer<Face> faces;
  Buffer<std::uint32_t> sources;
  Buffer<bool> inCap;
};

/// What the triangles make of a point.
struct Use
{
  std::int32_t balance; ///< 0 if each edge that leaves it also comes back.
  std::uint32_t number; ///< In the Surface, or None if it is not used.
};

struct Extent
{
  Vector3 low, high;
  std::uint32_t badPoint;

  VOXELCUT_HD void Include(const Vector3& from, const Vector3& to)
  {
    low = { ::fmin(low.x, from.x), ::fmin(low.y, from.y), ::fmin(low.z, from.z) };
    high = { ::fmax(high.x, to.x), ::fmax(high.y, to.y), ::fmax(high.z, to.z) };
  }
};

template <class Executor>
Buffer<Use> FindUses(Executor& executor, const Input& input, const Counts& counts)
{
  Buffer<Use> buffer = Filled(executor, counts.points + 1, Use{ 0, None });
  Use* uses = buffer.Data();
  const std::uint64_t points = counts.points;
  executor.ForEach(counts.triangles,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      for (int corner = 0; corner < 3; ++corner)
      {
        const auto mark = [&](int step)
        { return Shuffled(static_cast<std::uint32_t>(input.Id(i, (corner + step) % 3)) + 1); };
        const auto id = static_cast<std::uint64_t>(input.Id(i, corner));
        Use& use = uses[id < points ? id : points];
        AtomicAdd(use.balance, static_cast<std::int32_t>(mark(1) - mark(2)));
        use.number = 0;
      }
    });
  if (executor.Read(uses + points).number != None)
  {
    throw InvalidInput(Message("A triangle names a point that the mesh does not have: there are ",
      points, ", counted from 0. Check the faces."));
  }
  return buffer;
}

template <class Executor>
Extent FindExtent(Executor& executor, const Input& input, const List& used)
{
  constexpr double Largest = 1e30;
  constexpr std::size_t Chunk = 512;
  const Extent empty = { { Largest, Largest, Largest }, { -Largest, -Largest, -Largest }, None };
  std::vector<Extent> parts((used.count + Chunk - 1) / Chunk);
  const Buffer<Extent> buffer = executor.template Scratch<Extent>(parts.size());
  auto* found = buffer.Data();
  executor.ForEach(
    parts.size(),
    [=] VOXELCUT_LAMBDA(std::size_t part)
    {
      Extent extent = empty;
      for (std::size_t i = part * Chunk; i < (part + 1) * Chunk && i < used.count; ++i)
      {
        const Vector3 p = input.Position(used.items[i]);
        extent.Include(p, p);
        extent.badPoint = Dot(p, p) < Largest * Largest ? extent.badPoint : used.items[i];
      }
      found[part] = extent;
    },
    16);
  executor.Read(buffer.Data(), parts.size(), parts.data());
  Extent whole = empty;
  for (const Extent& part : parts)
  {
    if (part.badPoint != None)
    {
      throw InvalidInput(Message("Point ", part.badPoint,
        " is NaN, infinite or beyond 1e30. Remove the triangles that use it."));
    }
    whole.Include(part.low, part.high);
  }
  return whole;
}

VOXELCUT_HD std::uint64_t Fingerprint(const Vector3& p)
{
  std::uint64_t print = 0;
  for (const double part : { p.x, p.y, p.z })
  {
    print = (print ^ BitsOf(part + 0.0)) * 0x9e3779b97f4a7c15U; // Adding 0 turns -0 into 0.
    print ^= print >> 32;
  }
  return print;
}

/// Sorts by place. Among points at the same place, those on a border come last.
template <class Executor>
void SortPoints(Executor& executor, const Surface& surface, const Use* uses, const List& used)
{
  const Buffer<std::uint64_t> buffer = executor.template Scratch<std::uint64_t>(used.count);
  std::uint64_t* keys = buffer.Data();
  const Input input = surface.input;
  const Frame frame = surface.frame;
  executor.ForEach(used.count,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      const std::uint32_t point = used.items[i];
      keys[i] = Fingerprint(input.Position(point)) << 1 | (uses[point].balance != 0 ? 1 : 0);
    });
  executor.SortByKey(keys, used.items, used.count, 64);
  executor.ForEach(used.count,
    [=] VOXELCUT_LAMBDA(std::size_t i) { keys[i] = frame.Order(input.Position(used.items[i])); });
  executor.SortByKey(keys, used.items, used.count, 63);

  // Within one step of the order, every search would have to look at everything.
  constexpr std::size_t Crowd = 50000;
  for (std::size_t i = Crowd; i < used.count; i += std::max<std::size_t>(Crowd, used.count / 16))
  {
    if (executor.Read(keys + i) == executor.Read(keys + i - Crowd))
    {
      throw InvalidInput(Message("More than ", Crowd,
        " points lie within a millionth of the mesh's width. Remove the points that lie far from "
        "all others."));
    }
  }
}

/// Joins the points of borders that lie at the same place.
template <class Executor>
void NumberPoints(Executor& executor, Storage& storage, Use* uses, const List& used)
{
  const Buffer<std::uint32_t> buffer = executor.template Scratch<std::uint32_t>(used.count + 1);
  std::uint32_t* numbers = buffer.Data();
  const Input input = storage.surface.input;
  executor.ForEach(used.count,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      const std::uint32_t before = used.items[i > 0 ? i - 1 : 0];
      const bool isSame = input.Position(before) == input.Position(used.items[i]);
      numbers[i] = i > 0 && uses[before].balance != 0 && isSame ? 0 : 1;
    });
  storage.pointCount = executor.ScanWithTotal(numbers, used.count);
  storage.points = executor.template Scratch<Point>(storage.pointCount);
  Point* points = storage.surface.points = storage.points.Data();
  executor.ForEach(used.count,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      uses[used.items[i]].number = numbers[i + 1] - 1;
      if (numbers[i] != numbers[i + 1])
      {
        points[numbers[i]] = { input.Position(used.items[i]), Unclaimed };
      }
    });
}

/// Starts at its lowest point.
VOXELCUT_HD Face FaceOf(const Input& input, const Use* uses, std::size_t triangle)
{
  const std::uint32_t a = uses[input.Id(triangle, 0)].number;
  const std::uint32_t b = uses[input.Id(triangle, 1)].number;
  const std::uint32_t c = uses[input.Id(triangle, 2)].number;
  if (a == b || b == c || c == a)
  {
    return { { None, None, None }, {} };
  }
  return a < b && a < c ? Face{ { a, b, c }, {} }
    : b < c             ? Face{ { b, c, a }, {} }
                        : Face{ { c, a, b }, {} };
}

/// Leaves out the triangles that name a point twice.
template <class Executor>
void SortFaces(Executor& executor, Storage& storage, const Use* uses, std::size_t triangles)
{
  const Input input = storage.surface.input;
  storage.sources = executor.template Scratch<std::uint32_t>(triangles);
  std::uint32_t* sources = storage.surface.sources = storage.sources.Data();
  const Buffer<std::uint64_t> buffer = executor.template Scratch<std::uint64_t>(triangles + 1);
  std::uint64_t* keys = buffer.Data();
  storage.faceCount = Select(executor, triangles, reinterpret_cast<std::uint32_t*>(keys), sources,
    [=] VOXELCUT_LAMBDA(std::size_t i) {
      return FaceOf(input, uses, i).IsGone() ? None : static_cast<std::uint32_t>(i);
    }).count;
  executor.ForEach(storage.faceCount,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      const Face face = FaceOf(input, uses, sources[i]);
      keys[i] = std::uint64_t{ face.points[0] } << 32 | (Shuffled(face.points[1]) ^ face.points[2]);
    });
  executor.SortByKey(keys, sources, storage.faceCount, 64);
}

/// A bit for each side of the extent in which a face lies: the low and the high x, and so on.
VOXELCUT_HD std::uint32_t SidesOf(const Surface& surface, const Extent& extent, const Face& face)
{
  std::uint32_t sides = 63;
  for (const std::uint32_t point : face.points)
  {
    const Vector3& p = surface.points[point].position;
    sides &= (p.x == extent.low.x ? 1 : 0) | (p.x == extent.high.x ? 2 : 0) |
      (p.y == extent.low.y ? 4 : 0) | (p.y == extent.high.y ? 8 : 0) |
      (p.z == extent.low.z ? 16 : 0) | (p.z == extent.high.z ? 32 : 0);
  }
  return sides;
}

/// Also finds the caps along the axes.
template <class Executor>
void LinkFaces(Executor& executor, Storage& storage, const Use* uses, const Extent& extent)
{
  storage.faces = executor.template Scratch<Face>(storage.faceCount);
  storage.inCap = executor.template Scratch<bool>(storage.faceCount);
  storage.hubs = Filled(executor, storage.pointCount, Hub{ {}, None, Kind::Crowded, true, 0 });
  storage.quadrics = executor.template Scratch<Quadric>(storage.pointCount);
  storage.surface.faces = storage.faces.Data();
  storage.surface.inCap = storage.inCap.Data();
  storage.surface.hubs = storage.hubs.Data();
  storage.surface.quadrics = storage.quadrics.Data();
  const Surface surface = storage.surface;
  executor.ForEach(storage.faceCount,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      Face face = FaceOf(surface.input, uses, surface.sources[i]);
      for (int at = 0; at < 3; ++at)
      {
        face.next[at] = AtomicExchange(
          surface.hubs[face.points[at]].first, static_cast<std::uint32_t>(4 * i + at));
      }
      surface.faces[i] = face;
      surface.inCap[i] = SidesOf(surface, extent, face) != 0;
    });
}

struct Sums
{
  double volume, area;
};

/// In fixed chunks, so that the sums do not depend on the back end.
template <class Executor>
void Weigh(Executor& executor, Storage& storage)
{
  constexpr std::size_t Chunk = 512;
  const std::size_t count = storage.faceCount;
  std::vector<Sums> parts((count + Chunk - 1) / Chunk);
  const Buffer<Sums> buffer = executor.template Scratch<Sums>(parts.size() + 1);
  Sums* found = buffer.Data();
  const Surface surface = storage.surface;
  executor.ForEach(
    parts.size(),
    [=] VOXELCUT_LAMBDA(std::size_t part)
    {
      found[part] = {};
      for (std::size_t i = part * Chunk; i < (part + 1) * Chunk && i < count; ++i)
      {
        const auto at = [&](int corner)
        {
          return (surface.points[surface.faces[i].points[corner]].position - surface.frame.centre) *
            surface.frame.scale;
        };
        const Vector3 normal = Cross(at(1) - at(0), at(2) - at(0));
        const Wall wall = surface.WallOfFace(static_cast<std::uint32_t>(i));
        found[part].volume += Dot(normal, at(0)) / 6 * ((wall.behind != 0) - (wall.inFront != 0));
        found[part].area += ::sqrt(Dot(normal, normal)) / 2;
      }
    },
    16);
  executor.Read(found, parts.size(), parts.data());
  Sums all = {};
  for (const Sums& part : parts)
  {
    all = { all.volume + part.volume, all.area + part.area };
  }
  storage.surface.faceArea = static_cast<float>(all.area / static_cast<double>(count + 1));
  storage.surface.thickness = static_cast<float>(std::abs(all.volume) / (all.area + 1e-30));
  storage.surface.crumb =
    static_cast<float>(std::abs(all.volume) / 50 / static_cast<double>(count + 1));
}

/// The mesh has a triangle. Throws InvalidInput.
template <class Executor>
Storage Prepare(Executor& executor, const Input& input, const Counts& counts)
{
  Storage storage;
  storage.surface.input = input;
  const Buffer<Use> buffer = FindUses(executor, input, counts);
  Use* uses = buffer.Data();
  const Buffer<std::uint32_t> lists =
    executor.template Scratch<std::uint32_t>(2 * counts.points + 1);
  const List used = Select(executor, counts.points, lists.Data() + counts.points, lists.Data(),
    [=] VOXELCUT_LAMBDA(std::size_t i)
    { return uses[i].number != None ? static_cast<std::uint32_t>(i) : None; });
  const Extent extent = FindExtent(executor, input, used);
  storage.surface.frame = Frame::Around(extent.low, extent.high);
  SortPoints(executor, storage.surface, uses, used);
  NumberPoints(executor, storage, uses, used);
  SortFaces(executor, storage, uses, counts.triangles);
  executor.TrimScratch();
  LinkFaces(executor, storage, uses, extent);
  Weigh(executor, storage);
  return storage;
}

}
}
