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

/// Lowers each distance by those of the 13 neighbours that come before its point.
void Sweep(const Index3& size, Field& distances)
{
  const auto length = [&](int x, int y, int z)
  {
    const auto along = [&](int step, int axis)
    { return static_cast<float>(2.0 * step / size[axis]); };
    return std::hypot(along(x, 0), along(y, 1), along(z, 2));
  };
  struct Step
  {
    Index3 to;
    float length;
  };
  Step steps[12];
  for (int i = 0; i < 12; ++i)
  {
    const Index3 to = { i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1 };
    steps[i] = { to, length(to[0], to[1], to[2]) };
  }
  const float alongRow = length(-1, 0, 0);
  const int width = size[0];
  const Region rows = AllOf({ 1, size[1], size[2] });
  ForVoxels(rows,
    [&](const Index3& first)
    {
      float* __restrict row = &distances[OffsetIn(size, first)];
      for (const auto& [to, far] : steps)
      {
        if (const Index3 other = { 0, first[1] + to[1], first[2] + to[2] }; Contains(rows, other))
        {
          const float* from = &distances[OffsetIn(size, other)];
          for (int x = std::max(0, -to[0]), end = width - std::max(0, to[0]); x < end; ++x)
          {
            row[x] = std::min(row[x], from[x + to[0]] + far);
          }
        }
      }
      for (int x = 1; x < width; ++x)
      {
        row[x] = std::min(row[x], row[x - 1] + alongRow);
      }
    });
}

/// For each point, its chamfer distance to the nearest source, up to FarReach.
Field Distances(const Index3& size, const std::vector<Index3>& sources)
{
  Field distances(VoxelCount(size), FarReach);
  for (const Index3& source : sources)
  {
    distances[OffsetIn(size, source)] = 0;
  }
  for (int sweep = 0; sweep < 2 && !sources.empty(); ++sweep)
  {
    Sweep(size, distances);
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
  threads.ForEach(
    4, 1, [&](std::size_t i) { distances[i] = Distances(lattice.Box().size, sources[i]); });
  prior.resize(lattice.Count());
  const float* const fields[] = { distances[0].data(), distances[1].data(), distances[2].data(),
    distances[3].data() };
  float* __restrict sums = prior.data();
  for (std::size_t i = 0, count = prior.size(); i < count; ++i)
  {
    const auto towards = [&](int side)
    {
      // A seed of the other side shields its neighbourhood from the far pull.
      const float own = fields[2 + side][i];
      const float other = fields[1 - side][i];
      return FarPull * (1 - own / FarReach) * other / (own + other + 1e-6F) +
        NearPull * std::max(0.0F, 1 - fields[side][i] / NearReach);
    };
    sums[i] += towards(1) - towards(0);
  }
}

}
