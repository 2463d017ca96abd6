#include "Mesh/Topology.h"

#include "Core/UnionFind.h"

#include "Core/HostMemory.h"

#include <mutex>
#include <numeric>

namespace voxelcut
{
namespace
{

constexpr std::size_t Grain = 8192;

using Side = std::pair<std::int64_t, std::int64_t>;

/// The sides opposite a manifold point form one loop, or on a border one path. Reorders them.
std::uint8_t FaultsOfFan(std::vector<Side>& sides)
{
  const auto follow = [&](std::size_t count, const auto& continues)
  {
    for (; count < sides.size(); ++count)
    {
      const auto next = sides.begin() + static_cast<std::ptrdiff_t>(count);
      const auto found =
        std::find_if(next, sides.end(), [&](const Side& side) { return continues(side, count); });
      if (found == sides.end())
      {
        break;
      }
      std::iter_swap(next, found);
    }
    return count;
  };
  const std::size_t ahead = follow(
    1, [&](const Side& side, std::size_t count) { return side.first == sides[count - 1].second; });
  const bool loops = !sides.empty() && sides[ahead - 1].second == sides[0].first;
  const std::size_t joined = follow(ahead,
    [&](const Side& side, std::size_t count)
    { return side.second == sides[count == ahead ? 0 : count - 1].first; });
  bool repeats = false;
  bool open = false;
  for (const Side& side : sides)
  {
    int starts = 0;
    int ends = 0;
    for (const Side& other : sides)
    {
      starts += other.first == side.first ? 1 : 0;
      ends += other.second == side.first ? 1 : 0;
      repeats = repeats || (!loops && &other != &side && other.second == side.second);
    }
    repeats = repeats || starts > 1 || ends > 1;
    open = open || starts != ends;
  }
  return (open ? Topology::OnBorder : 0) |
    (repeats || joined != sides.size() ? Topology::NotManifold : 0);
}

}

template <class TriangleAt>
void Topology::FindFaults(std::size_t count, const TriangleAt& triangleAt, const Threads& threads)
{
  // Lists each point's triangles: counts them, and then fills the lists from their ends.
  std::vector<std::uint32_t> starts(faults_.size() + 1);
  const auto forCorners = [&](const auto& visit)
  {
    threads.ForEach(count, Grain,
      [&](std::size_t i)
      {
        for (const std::int64_t point : triangleAt(i))
        {
          if (static_cast<std::size_t>(point) < faults_.size())
          {
            visit(starts[point], static_cast<std::uint32_t>(i));
          }
        }
      });
  };
  forCorners(
    [](std::uint32_t& start, std::uint32_t) { __atomic_add_fetch(&start, 1, __ATOMIC_RELAXED); });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const Buffer<std::uint32_t> lists = HostArray<std::uint32_t>(starts.back());
  forCorners([&](std::uint32_t& start, std::uint32_t i)
    { lists.Data()[__atomic_sub_fetch(&start, 1, __ATOMIC_RELAXED)] = i; });
  threads.ForRanges(faults_.size(), Grain,
    [&](std::size_t begin, std::size_t end)
    {
      std::vector<Side> sides;
      for (std::size_t point = begin; point < end; ++point)
      {
        sides.clear();
        for (std::uint32_t at = starts[point]; at < starts[point + 1]; ++at)
        {
          const auto [a, b, c] = triangleAt(lists.Data()[at]);
          const auto own = static_cast<std::int64_t>(point);
          sides.push_back(a == own ? Side(b, c) : b == own ? Side(c, a) : Side(a, b));
        }
        faults_[point] = FaultsOfFan(sides);
      }
    });
}

void Topology::Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads)
{
  const Counts own = stretch.Size();
  if (3 * (own.triangles + carried_.size()) > UINT32_MAX)
  {
    throw InvalidInput(Message("A surface of ", own.triangles,
      " triangles is too large to examine at once. Use \"voxelcut mesh\", which works in slabs."));
  }
  const auto triangleAt = [&](std::size_t i) -> Triangle
  {
    const auto point = [&](std::size_t corner)
    {
      return static_cast<std::int64_t>(
        mesh.PointOf(stretch.begin.triangles + i, corner) - stretch.begin.points);
    };
    return i < own.triangles ? Triangle{ point(0), point(1), point(2) }
                             : carried_[i - own.triangles];
  };
  faults_.resize(own.points);
  FindFaults(own.triangles + carried_.size(), triangleAt, threads);

  // With one isovalue, all that follows the stretch is the next part's.
  roots_.resize(mesh.owned.size() > 1 ? own.points : mesh.counts.points - stretch.begin.points);
  std::iota(roots_.begin(), roots_.end(), 0);
  const UnionFind forest(roots_.data());
  const auto shift = static_cast<std::int64_t>(own.points);
  std::vector<Triangle> carried;
  std::mutex mutex;
  threads.ForRanges(own.triangles, Grain,
    [&](std::size_t begin, std::size_t end)
    {
      std::vector<Triangle> found;
      for (std::size_t i = begin; i < end; ++i)
      {
        const auto [a, b, c] = triangleAt(i);
        forest.Join(static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b));
        forest.Join(static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(c));
        if (std::max({ a, b, c }) >= shift)
        {
          found.push_back({ a - shift, b - shift, c - shift });
        }
      }
      const std::lock_guard lock(mutex);
      carried.insert(carried.end(), found.begin(), found.end());
    });
  threads.ForEach(roots_.size(), Grain,
    [&](std::size_t point) { forest.Flatten(static_cast<std::uint32_t>(point)); });
  carried_ = std::move(carried);
}

}
