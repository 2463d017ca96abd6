// Takes the parts that nobody asked for out of a cut.
#pragma once

#include "Segmentation/Guide.h"

namespace voxelcut
{

/// Of the engine's last cut, the parts that have an object hint. With a guide, also all others but
/// specks and what reaches in from outside the box.
Components WantedParts(const CodedImage& image, const Guide* guide);

/// For a plain ground: a seed that corrects one of a mask's several parts means all of that part,
/// unless it has an object hint too. The seeds are counted from the box's first voxel.
void RuleOutSeededParts(
  const Components& parts, const std::vector<PlacedSeed>& seeds, BoxEngine& engine);

}
