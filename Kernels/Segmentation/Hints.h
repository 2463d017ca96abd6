// From a box, seeds and a trimap to the region to cut and what is known of each of its voxels.
#pragma once

#include "Core/Grid.h"
#include "Segmentation/GrabCut.h"

namespace voxelcut
{

struct PlacedSeed
{
  Hint hint;
  Index3 voxel; ///< The nearest.
  Region bounds;
  Vector3 centre; ///< As a continuous index.
  double radius;
};

/// A hint for a blanked sample. It is background, and no seed changes it.
constexpr std::uint8_t BlankedHint = 3;

/// Writes seeds into the hints of a region, each over those before it.
struct Stamp
{
  Region region;
  Matrix3 toWorld;
  const PlacedSeed* seeds;
  std::size_t count;

  /// The seeds must outlive it.
  static Stamp Of(
    const GrabCutImage& image, const std::vector<PlacedSeed>& seeds, const Region& region)
  {
    return { region, MakeWorldMap(image.geometry).toWorld, seeds.data(), seeds.size() };
  }

  /// The row is counted from the region's first.
  VOXELCUT_HD void OnRow(int y, int z, std::uint8_t* hints) const
  {
    const Index3& first = region.first;
    std::uint8_t* row = hints +
      OffsetIn({ region.last[0] - first[0] + 1, region.last[1] - first[1] + 1, 0 }, 0, y, z);
    y += first[1];
    z += first[2];
    for (const PlacedSeed* seed = seeds; seed != seeds + count; ++seed)
    {
      const Region& bounds = seed->bounds;
      const int last = HasRow(bounds, y, z) ? std::min(bounds.last[0], region.last[0]) : -1;
      for (int x = std::max(bounds.first[0], first[0]); x <= last; ++x)
      {
        if (row[x - first[0]] != BlankedHint && Covers(*seed, x, y, z))
        {
          row[x - first[0]] = static_cast<std::uint8_t>(seed->hint);
        }
      }
    }
  }

  VOXELCUT_HD bool Covers(const PlacedSeed& seed, int x, int y, int z) const
  {
    const Vector3 way =
      toWorld * Vector3{ x - seed.centre.x, y - seed.centre.y, z - seed.centre.z };
    // A voxel exactly at the radius is covered, whichever way its position was rounded.
    return (x == seed.voxel[0] && y == seed.voxel[1] && z == seed.voxel[2]) ||
      Dot(way, way) <= seed.radius * seed.radius * (1 + 1e-9);
  }
};

/// Throws InvalidInput for a seed outside the volume.
std::vector<PlacedSeed> PlaceSeeds(const GrabCutImage& image, const std::vector<Seed>& seeds);

/// The box within the volume, grown around what is said to be object. Without a box, all that the
/// trimap leaves open, or the whole volume. Throws InvalidInput.
Region ChooseRegion(
  const GrabCutImage& image, const GrabCutRequest& request, const std::vector<PlacedSeed>& seeds);

/// Adds what object seeds cover beyond the region. Growing that for them would redo the whole cut.
void AddOverhangs(const GrabCutImage& image, const std::vector<PlacedSeed>& seeds,
  const Threads& threads, Segmentation& result);

/// The hints of the trimap and the blanks for each voxel of the region, or none if there are
/// neither. Throws InvalidInput for a value that is no Hint.
Mask FixedHints(const GrabCutImage& image, const GrabCutRequest& request, const Region& region,
  const Threads& threads);

}
