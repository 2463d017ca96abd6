// Where the network expects the object in a box, before and after seeds.
#pragma once

#include "Segmentation/Prior/Features.h"

namespace voxelcut::prior
{

class Prior
{
public:
  /// Takes the first look, at the image alone.
  Prior(const CodedImage& image, const Sampling& sampling, const Threads& threads,
    const Progress& progress);

  /// The log odds of the object in nats, from a second look that knows the first and the marks.
  Field Odds(const Marks& marks, const Progress& progress) const;

private:
  Field Look(const Inputs& inputs, const Progress& progress) const;

  BoxEngine& engine_;
  Index3 axes_ = { 0, 1, 2 }; // Of the box, as the network sees them.
  Inputs inputs_;
};

}
