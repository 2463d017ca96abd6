// Between the voxels of a box and the network's samples, which are as many for any box.
#pragma once

#include "Segmentation/Coding.h"
#include "Segmentation/Prior/Network.h"

namespace voxelcut::prior
{

constexpr Index3 Samples = { Side, Side, Side };
constexpr Region InBox = { { Margin, Margin, Margin },
  { Side - Margin - 1, Side - Margin - 1, Side - Margin - 1 } };

/// A value for each sample.
using Field = std::vector<float>;

/// The first and the last sample along an axis.
using SampleSpan = std::array<int, 2>;

/// The samples that the background's hints touch, and those that the object's do.
struct Marks
{
  std::array<Mask, 2> sides = { Mask(VoxelCount(Samples), 0), Mask(VoxelCount(Samples), 0) };
};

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

  /// For At, where an executor runs.
  template <class Executor>
  Interpolation Lent(Loans<Executor>& loans, const Index3& boxSize) const
  {
    Interpolation lent = {};
    for (int axis = 0; axis < 3; ++axis)
    {
      lent.below[axis] = loans(below[axis], boxSize[axis]);
      lent.weights[axis] = loans(weights[axis], boxSize[axis]);
    }
    return lent;
  }
};

/// The voxels that a sample covers along one axis.
struct Footprint
{
  int first;
  int count;
  int firstShare;
};

/// A sum of greys, and of the weights of those that are known.
struct Weighed
{
  float grey, weight;

  static Weighed Of(float grey) { return std::isnan(grey) ? Weighed{} : Weighed{ grey, 1 }; }

  VOXELCUT_HD void Add(const Weighed& other, float share)
  {
    grey += share * other.grey;
    weight += share * other.weight;
  }
};

/// From the codes of a box and around it to a field.
struct Averager
{
  CodedBox box;
  const Weighed* greys; ///< For each code.
  const Footprint* footprints;
  const float* shares;

  VOXELCUT_HD float MeanOf(int sample) const
  {
    constexpr int Columns = 16;
    const Footprint x = footprints[sample % Side];
    const Footprint y = footprints[Side + sample / Side % Side];
    const Footprint z = footprints[2 * Side + sample / Side / Side];
    Weighed sum = {};
    for (int done = 0; done < x.count; done += Columns)
    {
      const int count = x.count - done < Columns ? x.count - done : Columns;
      Weighed columns[Columns] = {};
      for (int k = 0; k < z.count; ++k)
      {
        for (int j = 0; j < y.count; ++j)
        {
          const Code* codes = box.At({ x.first + done, y.first + j, z.first + k });
          const float share = shares[y.firstShare + j] * shares[z.firstShare + k];
          for (int i = 0; i < count; ++i)
          {
            columns[i].Add(greys[codes[i]], share);
          }
        }
      }
      for (int i = 0; i < count; ++i)
      {
        sum.Add(columns[i], shares[x.firstShare + done + i]);
      }
    }
    return sum.weight > 0.5F ? sum.grey / sum.weight : NAN;
  }
};

class Sampling
{
public:
  /// `context` is counted from the box's first voxel.
  Sampling(const Index3& boxSize, const Region& context);

  /// The samples that lie within the scan.
  const Region& Present() const { return present_; }

  /// For an Averager: those of all samples along x, then y and z, and each voxel's share in them.
  const std::vector<Footprint>& Footprints() const { return footprints_; }
  const std::vector<float>& Shares() const { return shares_; }

  /// Along an axis, the samples that stand for each voxel of the box: at least the nearest.
  const std::vector<SampleSpan>& Spans(int axis) const { return axes_[axis].own; }

  /// It lasts as long as this does.
  Interpolation Between() const;

private:
  /// For each voxel of the box along it.
  struct Axis
  {
    std::vector<int> below;
    std::vector<float> weights;
    std::vector<SampleSpan> own;
  };

  Region present_;
  std::vector<Footprint> footprints_;
  std::vector<float> shares_;
  std::array<Axis, 3> axes_;
  std::array<int, Side> rowEnds_{};
};

}
