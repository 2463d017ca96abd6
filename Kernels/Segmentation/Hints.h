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

/// Throws InvalidInput for a seed outside the volume.
std::vector<PlacedSeed> PlaceSeeds(const GrabCutImage& image, const std::vector<Seed>& seeds);

/// The box within the volume, grown around what is said to be object. Without a box, all that the
/// trimap leaves open, or the whole volume. Throws InvalidInput.
Region ChooseRegion(
  const GrabCutImage& image, const GrabCutRequest& request, const std::vector<PlacedSeed>& seeds);

/// Adds what object seeds cover beyond the region. Growing that for them would redo the whole cut.
void AddOverhangs(const GrabCutImage& image, const std::vector<PlacedSeed>& seeds,
  const Threads& threads, Segmentation& result);

/// A Hint for each voxel of the region. Throws InvalidInput for a value that is none.
Mask ReadTrimap(const Volume& trimap, const Region& region);

void StampSeeds(const GrabCutImage& image, const std::vector<PlacedSeed>& seeds,
  const Region& region, Mask& hints, const Threads& threads);

/// Makes blanked samples background. Hints that are empty then start as unknown.
void RuleOutBlanks(const Volume& volume, const Region& region, Mask& hints, const Threads& threads);

}
