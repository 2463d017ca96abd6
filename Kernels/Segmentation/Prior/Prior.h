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

  /// The log odds of the object in nats, after so many more looks. Each knows the marks, and the
  /// answer before it.
  Field Odds(const Marks& marks, int looks, const Progress& progress) const;

private:
  Field Look(const Inputs& inputs, const Progress& progress) const;
  void Tell(const Field& answer, Inputs& inputs) const;

  BoxEngine& engine_;
  const Threads& threads_;
  Index3 axes_ = { 0, 1, 2 }; // Of the box, as the network sees them.
  Inputs inputs_;
};

}
