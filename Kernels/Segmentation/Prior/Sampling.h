// Between the voxels of a box and the network's samples, which are as many for any box.
#pragma once

#include "Segmentation/CodedImage.h"
#include "Segmentation/Prior/Network.h"

namespace voxelcut::prior
{

constexpr Index3 Samples = { Side, Side, Side };
constexpr Region InBox = { { Margin, Margin, Margin },
  { Side - Margin - 1, Side - Margin - 1, Side - Margin - 1 } };

/// A value for each sample.
using Field = std::vector<float>;

/// How far the samples reach past each face of a box.
Index3 ReachPast(const Index3& boxSize);

class Sampling
{
public:
  /// `context` is counted from the box's first voxel.
  Sampling(const Index3& boxSize, const Region& context);

  /// The samples that lie within the scan.
  const Region& Present() const { return present_; }

  /// Each sample's mean of `greys`, which has one for each code. It is NaN where most voxels are.
  Field Average(const CodedBox& box, const std::vector<float>& greys, const Threads& threads) const;

  /// The samples that stand for a voxel of the box: at least the nearest.
  Region SamplesOf(const Index3& voxel) const;

  /// At a voxel of the box.
  float Interpolate(const Field& field, const Index3& voxel) const;

  /// The same for a row of the box. `row` needs room for RowPadding more values.
  void InterpolateRow(const Field& field, int y, int z, float* row) const;

private:
  /// The voxels that a sample covers.
  struct Footprint
  {
    int first;
    std::vector<float> shares;
  };

  struct Axis
  {
    std::vector<Footprint> footprints;
    // For each voxel of the box:
    std::vector<int> below;     ///< The sample before it.
    std::vector<float> weights; ///< Of the sample after it.
    std::vector<std::array<int, 2>> own;
  };

  float Across(const Field& field, int sample, int y, int z) const;

  Region context_;
  Region present_;
  std::array<Axis, 3> axes_;
  std::array<int, Side> rowEnds_{}; // Of the voxels that each sample is the one before.
};

}
