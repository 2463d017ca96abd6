// The Guided model's search for what a box was drawn around.
#pragma once

#include "Segmentation/Energy.h"

namespace voxelcut
{

/// In nats: the most that a voxel's colour can say, and the cost of a link without contrast.
constexpr float GuidedLimit = 3;
constexpr float GuidedSmoothness = 2;

struct Guess
{
  ClassHistograms classes; ///< In voxels.
  Field prior;
  double distinctness = 0; ///< 1 if a shade alone sets the object apart, 0 if only its shape can.
};

/// Segments the lattice from several starts, and returns the model of the one that best fits the
/// idea that the user drew the box around it: a few whole parts with edges, that come near every
/// face and stop. `hints` has a Hint for each point of the lattice, or is empty.
Guess GuessObject(const CodedImage& image, const Lattice& lattice, const Mask& hints,
  const Threads& threads, const Progress& progress);

}
