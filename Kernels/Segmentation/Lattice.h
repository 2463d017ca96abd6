// A sparse lattice of a box's voxels, where the search for the object is cheap.
#pragma once

#include "Segmentation/CodedImage.h"

namespace voxelcut
{

/// A value at each point of a lattice.
using Field = std::vector<float>;

class Lattice
{
public:
  /// `pointsPerAxis` must be even. A shorter axis keeps all its voxels.
  Lattice(const CodedBox& box, int pointsPerAxis);
  Lattice(const Lattice&) = delete;
  Lattice& operator=(const Lattice&) = delete;

  /// The points, as a box of their own.
  const CodedBox& Box() const { return coarse_; }
  std::size_t Count() const { return VoxelCount(coarse_.size); }
  double VoxelsPerPoint() const
  {
    return static_cast<double>(VoxelCount(fineSize_)) / static_cast<double>(Count());
  }

  /// The voxel at a point, and the point nearest to a voxel.
  Index3 Voxel(const Index3& point) const;
  Index3 Point(const Index3& voxel) const;

  /// A point's place in the box, from -1 to 1.
  std::array<float, 3> Place(const Index3& point) const;

  static constexpr std::size_t RowPadding = 8;

  /// One row of the box's voxels, interpolated from a field. `row` needs room for RowPadding more
  /// values.
  void InterpolateRow(const Field& field, int y, int z, float* row) const;

private:
  struct Between
  {
    int below, above;
    float weight; ///< Of the point above.
  };

  Index3 fineSize_;
  std::array<std::vector<int>, 3> positions_;
  std::array<std::vector<Between>, 3> betweens_; // For each voxel along an axis.
  std::vector<float> rowWeights_;                // Those along x again, padded.
  std::vector<Code> codes_;
  CodedBox coarse_;
};

}
