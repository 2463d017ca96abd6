// A 3D U-Net that finds the object in a box. Utilities/prior trains it, and writes its weights.
//
// O. Ronneberger, P. Fischer and T. Brox, "U-Net: convolutional networks for biomedical image
// segmentation", MICCAI 2015.
#pragma once

#include "Core/Grid.h"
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

/// The channels of each sample.
using Inputs = std::vector<std::array<std::int8_t, ChannelCount>>;

/// The network looks at all mirror images. Their mean is better than any one, and mirrors with the
/// scan.
constexpr int Mirrors = 8;

/// The sample that the network sees at a place. `axes` are those of the box, in its order.
VOXELCUT_HD int SampleSeenAt(const Index3& axes, int mirror, const Index3& place)
{
  int sample = 0;
  for (int axis = 0; axis < 3; ++axis)
  {
    const int step = axes[axis] == 0 ? 1 : axes[axis] == 1 ? Side : Side * Side;
    sample += step * ((mirror >> axis) % 2 == 0 ? place[axis] : Side - 1 - place[axis]);
  }
  return sample;
}

/// In the order of use.
const std::vector<Layer>& Layers();

/// Takes a level through all layers but the last. `convolve(number, level, added)` gives bytes, and
/// so does `addDoubled(coarse, fine)`, in place.
template <class Level, class Convolve, class AddDoubled>
Level RunHiddenLayers(const Level& input, const Convolve& convolve, const AddDoubled& addDoubled)
{
  int next = 0;
  const auto plain = [&](const Level& from) { return convolve(next++, from, nullptr); };
  const auto residual = [&](const Level& from)
  {
    const Level inner = plain(from);
    return convolve(next++, inner, &from);
  };
  Level finest = plain(plain(input));
  Level middle = residual(plain(finest));
  addDoubled(plain(residual(residual(plain(middle)))), middle);
  addDoubled(plain(residual(plain(middle))), finest);
  return plain(finest);
}

/// For each sample, the sum over the mirror images of the object's log odds.
std::vector<int> LookOnHost(
  const Inputs& inputs, const Index3& axes, const Threads& threads, const Progress& progress);

}
