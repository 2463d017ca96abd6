// A 3D U-Net that finds the object in a box. Utilities/prior trains it, and writes its weights.
//
// O. Ronneberger, P. Fischer and T. Brox, "U-Net: convolutional networks for biomedical image
// segmentation", MICCAI 2015.
#pragma once

#include "Segmentation/Prior/Convolution.h"

namespace voxelcut::prior
{

/// The network sees so many samples along each axis, of which Margin lie past each face of the box.
constexpr int Side = 32;
constexpr int Margin = Side / 8;

enum Channel
{
  WideGrey,
  RankedGrey,
  NarrowGrey,
  Place,
  FirstAnswer,
  ObjectSeed,
  BackgroundSeed,
  SeedLikeness,
  ChannelCount
};

/// An input runs from -FullInput to FullInput.
constexpr int FullInput = 127;
constexpr float NatsPerOutput = 6.0F / 255;

/// The log odds of the object. Each sample of the result has the eight of a 2 x 2 x 2 cube, with x
/// running fastest.
Activations RunNetwork(const Activations& input);

}
