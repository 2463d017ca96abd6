#include "Segmentation/SeedPull.h"

#include <cmath>

namespace voxelcut
{

namespace
{

// Lengths are in half-widths of the box, and pulls in nats.
constexpr float FarReach = 3;
constexpr float FarPull = 2.5F;
constexpr float NearReach = 0.35F;
constexpr float NearPull = 7;

/// For each point, its chamfer distance to the nearest source, up to FarReach.
Field Distances(const Index3& size, const std::vector<Index3>& sources)
{
  Field distances(VoxelCount(size), FarReach);
  for (const Index3& source : sources)
  {
    distances[OffsetIn(size, source)] = 0;
  }
  // The 13 neighbours that come before a point. The second sweep runs on the reversed field.
  std::vector<std::pair<Index3, float>> steps;
  for (int i = 0; i < 13; ++i)
  {
    const Index3 step = { i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1 };
    const auto length = [&](int axis) { return static_cast<float>(2.0 * step[axis] / size[axis]); };
    steps.emplace_back(step, std::hypot(length(0), length(1), length(2)));
  }
  const Region all = AllOf(size);
  for (int sweep = 0; sweep < 2 && !sources.empty(); ++sweep)
  {
    ForVoxels(all,
      [&](const Index3& point)
      {
        float& distance = distances[OffsetIn(size, point)];
        for (const auto& [step, length] : steps)
        {
          const Index3 from = { point[0] + step[0], point[1] + step[1], point[2] + step[2] };
          distance = Contains(all, from)
            ? std::min(distance, distances[OffsetIn(size, from)] + length)
            : distance;
        }
      });
    std::reverse(distances.begin(), distances.end());
  }
  return distances;
}

}

void AddSeedPull(
  const Lattice& lattice, const std::vector<Pull>& pulls, const Threads& threads, Field& prior)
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
  Field distances[4];
  threads.ForRanges(4, 1,
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t i = begin; i < end; ++i)
      {
        distances[i] = Distances(lattice.Box().size, sources[i]);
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
