#include "Mesh/Welding.h"

#include "Core/HostMemory.h"
#include "Core/JobScope.h"
#include "Mesh/Packing.h"

#include <tbb/parallel_sort.h>

#include <cfloat>
#include <cmath>
#include <cstring>
#include <map>
#include <numeric>

namespace voxelcut
{
namespace
{

using Points = std::vector<std::size_t>;

/// Each set of points that lie at one place, in ascending order.
std::vector<Points> FindCoincident(const Mesh& mesh, const Threads& threads)
{
  // By their bits, which NaN cannot put out of order. Adding zero turns -0 into 0.
  std::vector<std::pair<std::array<std::uint64_t, 3>, std::size_t>> places(mesh.counts.points);
  threads.ForEach(places.size(), 8192,
    [&](std::size_t point)
    {
      const Vector3 position = mesh.Position(point) + Vector3{};
      std::memcpy(places[point].first.data(), &position, sizeof(position));
      places[point].second = point;
    });
  threads.Run([&] { tbb::parallel_sort(places.begin(), places.end()); });
  std::vector<Points> sets;
  for (std::size_t i = 1; i < places.size(); ++i)
  {
    JobScope::PulseAt(i);
    if (places[i].first == places[i - 1].first)
    {
      if (sets.empty() || sets.back().back() != places[i - 1].second)
      {
        sets.push_back({ places[i - 1].second });
      }
      sets.back().push_back(places[i].second);
    }
  }
  return sets;
}

/// Calls visit(triangle, point, next point) for each side of each triangle.
template <class Visit>
void ForSides(const Mesh& mesh, const Visit& visit)
{
  for (std::size_t triangle = 0; triangle < mesh.counts.triangles; ++triangle)
  {
    JobScope::PulseAt(triangle);
    for (std::size_t corner = 0; corner < 3; ++corner)
    {
      visit(triangle, mesh.PointOf(triangle, corner), mesh.PointOf(triangle, (corner + 1) % 3));
    }
  }
}

constexpr std::size_t Alone = SIZE_MAX;

std::vector<std::size_t> SetOfEachPoint(const Mesh& mesh, const std::vector<Points>& sets)
{
  std::vector<std::size_t> setOf(mesh.counts.points, Alone);
  for (std::size_t set = 0; set < sets.size(); ++set)
  {
    for (const std::size_t point : sets[set])
    {
      setOf[point] = set;
    }
  }
  return setOf;
}

/// For each point, the first of those that it is one with. Two open sides are stitched if they run
/// opposite ways between the same places, and their normals agree.
Points Stitch(const Mesh& mesh, const std::vector<Points>& sets)
{
  using Side = std::pair<std::size_t, std::size_t>;
  const std::vector<std::size_t> setOf = SetOfEachPoint(mesh, sets);
  std::map<Side, std::vector<Side>> openBetween;
  const auto take = [&](std::size_t from, std::size_t to, const auto& fits)
  {
    std::vector<Side>& sides = openBetween[{ setOf[from], setOf[to] }];
    const auto found = std::find_if(sides.begin(), sides.end(), fits);
    const std::optional<Side> side = found != sides.end() ? std::optional(*found) : std::nullopt;
    sides.erase(found, side ? found + 1 : found);
    return side;
  };
  ForSides(mesh,
    [&](std::size_t /*triangle*/, std::size_t from, std::size_t to)
    {
      if (setOf[from] != Alone && setOf[to] != Alone &&
        !take(to, from, [&](const Side& side) { return side == Side(to, from); }))
      {
        openBetween[{ setOf[from], setOf[to] }].emplace_back(from, to);
      }
    });

  Points firsts(mesh.counts.points);
  std::iota(firsts.begin(), firsts.end(), 0);
  const auto join = [&](std::size_t a, std::size_t b)
  {
    const auto [low, high] = std::minmax({ firsts[a], firsts[b] });
    for (const std::size_t point : sets[setOf[a]])
    {
      firsts[point] = firsts[point] == high ? low : firsts[point];
    }
  };
  const float* normals = mesh.Host<float>(Attribute::Normals);
  const auto agree = [=](std::size_t a, std::size_t b) {
    return normals == nullptr || std::equal(normals + 3 * a, normals + 3 * a + 3, normals + 3 * b);
  };
  for (const auto& [places, sides] : openBetween)
  {
    for (std::size_t i = 0; places.first < places.second && i < sides.size(); ++i)
    {
      const Side own = sides[i];
      if (const auto other = take(own.second, own.first,
            [&](const Side& side)
            { return agree(own.first, side.second) && agree(own.second, side.first); }))
      {
        join(own.first, other->second);
        join(own.second, other->first);
      }
    }
  }
  return firsts;
}

void SetPosition(const Mesh& mesh, std::size_t point, const Vector3& position)
{
  const double values[3] = { position.x, position.y, position.z };
  if (mesh.HasDoublePoints())
  {
    std::copy_n(values, 3, mesh.Host<double>(Attribute::Points) + 3 * point);
  }
  else
  {
    std::transform(values, values + 3, mesh.Host<float>(Attribute::Points) + 3 * point,
      [](double value) { return static_cast<float>(value); });
  }
}

WeldedMesh Merged(const Mesh& source, const Points& firsts, bool single, const Threads& threads)
{
  WeldedMesh welded;
  Points numbers(firsts.size());
  for (std::size_t point = 0; point < firsts.size(); ++point)
  {
    numbers[point] = firsts[point] == point ? welded.sourcePoints.size() : numbers[firsts[point]];
    welded.sourcePoints.resize(
      welded.sourcePoints.size() + (firsts[point] == point ? 1 : 0), point);
  }
  Mesh& mesh = welded.mesh;
  mesh.counts = { welded.sourcePoints.size(), source.counts.triangles };
  mesh.Add(Attribute::Triangles, ScalarType::Int64);
  mesh.Add(Attribute::Points, single ? ScalarType::Float32 : source[Attribute::Points].type);
  const float* normals = source.Host<float>(Attribute::Normals);
  if (normals != nullptr)
  {
    mesh.Add(Attribute::Normals, ScalarType::Float32);
  }
  Place(mesh, HostBlock(PackedBytes(mesh, OnHost)), OnHost);
  threads.Generate(mesh.Host<std::int64_t>(Attribute::Triangles), 3 * mesh.counts.triangles,
    [&](std::size_t i) { return numbers[source.PointOf(i / 3, i % 3)]; });
  threads.ForEach(mesh.counts.points, 8192,
    [&](std::size_t point)
    {
      const std::size_t from = welded.sourcePoints[point];
      SetPosition(mesh, point, source.Position(from));
      if (normals != nullptr)
      {
        std::copy_n(normals + 3 * from, 3, mesh.Host<float>(Attribute::Normals) + 3 * point);
      }
    });
  return welded;
}

double Largest(const Vector3& v)
{
  return std::max({ std::abs(v.x), std::abs(v.y), std::abs(v.z) });
}

/// Rounding must stay well below every side's length, or it would flatten or flip triangles.
bool SurvivesRounding(const Mesh& mesh)
{
  bool survives = true;
  ForSides(mesh,
    [&](std::size_t /*triangle*/, std::size_t from, std::size_t to)
    {
      const Vector3 start = mesh.Position(from);
      const double length = Largest(mesh.Position(to) - start);
      survives =
        survives && (length == 0 || 8 * Largest(InSinglePrecision(start) - start) <= length);
    });
  return survives;
}

/// For a mesh that was made in single precision: whether that has merged the ends of a side.
bool HasCollapsed(const Mesh& mesh)
{
  double lengths = 0;
  double farthest = 0; // Of the sides without length.
  ForSides(mesh,
    [&](std::size_t /*triangle*/, std::size_t from, std::size_t to)
    {
      const double length = Largest(mesh.Position(to) - mesh.Position(from));
      lengths += length;
      farthest = length == 0 ? std::max(farthest, Largest(mesh.Position(from))) : farthest;
    });
  return 2048 * FLT_EPSILON * farthest * 3 * static_cast<double>(mesh.counts.triangles) > lengths;
}

/// A point on an open border stays, because moving it would widen a crack.
void PartTouchingSurfaces(
  const WeldedMesh& welded, const std::vector<double>& levels, const Threads& threads)
{
  const Mesh& mesh = welded.mesh;
  std::vector<Points> sets = FindCoincident(mesh, threads);
  const std::vector<std::size_t> setOf = SetOfEachPoint(mesh, sets);
  struct Fan
  {
    Vector3 outwards{};
    std::size_t unpaired = 0; // Each neighbour comes twice in a closed fan, and cancels out.
    double reach = 0;
  };
  std::map<std::size_t, Fan> fans;
  ForSides(mesh,
    [&](std::size_t triangle, std::size_t from, std::size_t to)
    {
      if (setOf[from] != Alone)
      {
        const std::size_t third = mesh.PointOf(triangle, 0) + mesh.PointOf(triangle, 1) +
          mesh.PointOf(triangle, 2) - from - to;
        const Vector3 own = mesh.Position(from);
        Fan& fan = fans[from];
        fan.outwards = fan.outwards + Cross(mesh.Position(to) - own, mesh.Position(third) - own);
        fan.unpaired ^= to ^ third;
        fan.reach = std::max({ fan.reach, Largest(own), Largest(mesh.Position(to)) });
      }
    });
  const auto level = [&](std::size_t point)
  { return levels.empty() ? 0 : levels[welded.sourcePoints[point]]; };
  for (Points& set : sets)
  {
    std::stable_sort(set.begin(), set.end(), [&](auto a, auto b) { return level(a) < level(b); });
    double depth = 0;
    for (std::size_t i = 1; i < set.size(); ++i)
    {
      if (const Fan& fan = fans[set[i]]; fan.unpaired == 0 && Largest(fan.outwards) > 0)
      {
        depth += 2 * fan.reach * (mesh.HasDoublePoints() ? DBL_EPSILON : FLT_EPSILON);
        SetPosition(
          mesh, set[i], mesh.Position(set[i]) - fan.outwards * (depth / Largest(fan.outwards)));
      }
    }
  }
}

}

std::optional<WeldedMesh> Weld(
  const Mesh& mesh, const std::vector<double>& levels, bool single, const Threads& threads)
{
  const bool rounds = single && mesh.HasDoublePoints();
  if (rounds ? !SurvivesRounding(mesh) : single && HasCollapsed(mesh))
  {
    return std::nullopt;
  }
  const std::vector<Points> sets = FindCoincident(mesh, threads);
  WeldedMesh welded = Merged(mesh, Stitch(mesh, sets), single, threads);
  if (rounds || !sets.empty())
  {
    PartTouchingSurfaces(welded, levels, threads);
  }
  return welded;
}

}
