// What the network sees of an image. Utilities/prior/features.py makes the same for training.
#pragma once

#include "Segmentation/CodedImage.h"

namespace voxelcut::prior
{

/// Sets the channels of the greys and the place. No linear rescaling of the image changes them.
Inputs Features(const CodedImage& image, const Sampling& sampling, const Threads& threads);

/// Sets the channels of the seeds, from the samples that the background's and the object's touch.
void AddSeeds(const std::array<Mask, 2>& sides, Inputs& inputs);

/// From -1 to 1.
std::int8_t ToInput(float value);

}
