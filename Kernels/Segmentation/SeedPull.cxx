#include "Segmentation/SeedPull.h"

#include <cmath>
#include <queue>

namespace voxelcut
{

namespace
{

// Lengths are in half-widths of the box, and pulls in nats.
constexpr float FarReach = 3;
constexpr float FarPull = 2.5F;
constexpr float NearReach = 0.35F;
constexpr float NearPull = 7;
constexpr float EdgeLength = 0.05F;

/// For each point of the lattice, the length of the easiest path to a source, up to FarReach.
Field GeodesicDistances(
  const Lattice& lattice, const Likeness& alike, const std::vector<Index3>& sources)
{
  const CodedBox& box = lattice.Box();
  Field distances(lattice.Count(), FarReach);
  using Entry = std::pair<float, Index3>;
  const auto farther = [](const Entry& a, const Entry& b) { return a.first > b.first; };
  std::priority_queue<Entry, std::vector<Entry>, decltype(farther)> queue(farther);
  const auto offer = [&](float distance, const Index3& point)
  {
    float& known = distances[OffsetIn(box.size, point)];
    if (distance < known)
    {
      known = distance;
      queue.emplace(distance, point);
    }
  };
  for (const Index3& source : sources)
  {
    offer(0, source);
  }
  while (!queue.empty())
  {
    const float distance = queue.top().first;
    const Index3 point = queue.top().second;
    queue.pop();
    if (distance > distances[OffsetIn(box.size, point)])
    {
      continue;
    }
    const Region around = Grown({ point, point }, { 1, 1, 1 }, box.size);
    ForVoxels(around,
      [&](const Index3& next)
      {
        float square = 0;
        for (int axis = 0; axis < 3; ++axis)
        {
          const float step =
            next[axis] != point[axis] ? 2.0F / static_cast<float>(box.size[axis]) : 0;
          square += step * step;
        }
        const float contrast = 1 - alike(*box.At(point), *box.At(next));
        offer(distance + std::sqrt(square) + EdgeLength * contrast, next);
      });
  }
  return distances;
}

}

void AddSeedPull(const Lattice& lattice, const Palette& palette, const std::vector<Pull>& pulls,
  const Threads& threads, Field& prior)
{
  // To all seeds of the background and of the object, and then to the far-reaching ones alone.
  std::vector<Index3> sources[4];
  for (const Pull& pull : pulls)
  {
    const int side = pull.object ? 1 : 0;
    sources[side].push_back(lattice.Point(pull.voxel));
    if (pull.reachesFar)
    {
      sources[2 + side].push_back(sources[side].back());
    }
  }
  const Likeness alike(palette, lattice.Box());
  Field distances[4];
  threads.ForRanges(4, 1,
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t i = begin; i < end; ++i)
      {
        distances[i] = GeodesicDistances(lattice, alike, sources[i]);
      }
    });
  prior.resize(lattice.Count());
  for (std::size_t i = 0; i < prior.size(); ++i)
  {
    const auto towards = [&](int side)
    {
      // A seed of the other side shields its neighbourhood from the far pull.
      const float own = distances[2 + side][i];
      const float other = distances[1 - side][i];
      return FarPull * (1 - own / FarReach) * other / (own + other + 1e-6F) +
        NearPull * std::max(0.0F, 1 - distances[side][i] / NearReach);
    };
    prior[i] += towards(1) - towards(0);
  }
}

}
