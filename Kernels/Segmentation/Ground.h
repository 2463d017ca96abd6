// An object on a plain ground, such as a casting in air, is found better by its grey than by any
// prior: a threshold keeps the corners and twigs that the network's few samples miss.
#pragma once

#include "Segmentation/Energy.h"

namespace voxelcut
{

struct Ground
{
  /// 1 if the grey alone sets the object apart, and 0 if it does not.
  float plainness = 0;
  /// 1 if the material is too finely made for the network's few samples.
  float intricacy = 0;
  /// 1 if what the prior expects is full of the ground: a cavity, or else a hull around what is too
  /// fine for the network, such as the crown of a tree.
  float airiness = 0;
  /// For each code, -1 if it is the ground's and 1 if it is not. It crosses 0 half way to the
  /// object.
  std::vector<float> sides;
  /// For each code, whether it is the ground itself, within its noise.
  std::vector<bool> isBare;

  /// 1 for such a hull. Unlike a cavity it has no wall, so the voxels `around` it are often bare.
  float IsHull(const Histogram& around) const;
};

/// `classes` are the box's, as the prior expects them.
Ground FindGround(const CodedImage& image, const ClassHistograms& classes);

}
