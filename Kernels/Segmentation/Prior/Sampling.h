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

/// Calls visit(sample) in parallel. There are few samples, but each is worth an exponential.
template <class Visit>
void ForSamples(const Threads& threads, const Region& part, const Visit& visit)
{
  threads.ForEach(part.Size()[2], 2,
    [&](std::size_t plane)
    {
      const int z = part.first[2] + static_cast<int>(plane);
      ForVoxels({ { part.first[0], part.first[1], z }, { part.last[0], part.last[1], z } }, visit);
    });
}

/// From a field to the voxels of a box.
struct Interpolation
{
  // For each axis and voxel, the sample before it, and the weight of the one after.
  std::array<const int*, 3> below;
  std::array<const float*, 3> weights;
  const int* rowEnds; ///< Of the voxels that each sample is the one before. Only Row reads them.

  static VOXELCUT_HD float Mix(float first, float second, float weight)
  {
    return first + weight * (second - first);
  }

  /// Along y and z.
  VOXELCUT_HD float Across(const float* field, int sample, int y, int z) const
  {
    const float* at = field + (below[2][z] * Side + below[1][y]) * Side + sample;
    constexpr int Plane = Side * Side;
    return Mix(Mix(at[0], at[Side], weights[1][y]), Mix(at[Plane], at[Plane + Side], weights[1][y]),
      weights[2][z]);
  }

  VOXELCUT_HD float At(const float* field, const Index3& voxel) const
  {
    const int sample = below[0][voxel[0]];
    return Mix(Across(field, sample, voxel[1], voxel[2]),
      Across(field, sample + 1, voxel[1], voxel[2]), weights[0][voxel[0]]);
  }

  /// The same for a row. It needs room for RowPadding more values.
  void Row(const float* field, int y, int z, float* row) const;
};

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

  /// It lasts as long as this does.
  Interpolation Between() const;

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
    std::vector<int> below;
    std::vector<float> weights;
    std::vector<std::array<int, 2>> own;
  };

  Region context_;
  Region present_;
  std::array<Axis, 3> axes_;
  std::array<int, Side> rowEnds_{};
};

}
