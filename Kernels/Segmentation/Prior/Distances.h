// How far each of the network's samples lies from the seeds.
#pragma once

#include "Segmentation/Prior/Sampling.h"

namespace voxelcut::prior
{

constexpr float Farthest = 100;

/// The chamfer distance to the nearest marked sample in widths of the box, or else Farthest.
Field Distances(const Mask& marked);

}
