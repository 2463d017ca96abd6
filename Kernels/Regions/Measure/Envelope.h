// The envelope of a specimen that stands in air.
//
// A round probe comes at the specimen along each axis, from both sides, and what it can sweep is
// air. So hollows wider than the probe are outside, and the mouths of narrower pores are spanned.
// Inside corners are outside too. That takes a map of depths for each side, and no memory by the
// volume.
#pragma once

#include "Core/Geometry.h"
#include "Core/Grid.h"

namespace voxelcut::regions
{

/// The phases of the slices from `first` to `last`, and of those beside them if the scan has any.
struct PhaseSlab
{
  std::uint8_t* phases; ///< Those of slice `first`.
  int first, last;
};

class Envelope
{
public:
  explicit Envelope(const Index3& size);

  static std::size_t BytesFor(const Index3& size);

  /// Takes in every slice once.
  void Include(const PhaseSlab& slab);

  /// Returns the probe's radius, which it chooses if `radius` is 0. Both are in world units.
  double Close(const Geometry& geometry, double radius);

  /// Turns what lies outside into air.
  void Carve(const PhaseSlab& slab) const;

  /// Of the solid. It is empty without any.
  const Region& Bounds() const { return bounds_; }

private:
  /// For each line along an axis, the voxels before the specimen. Side 2 * axis + 1 counts from the
  /// far end. The lower of the two other axes runs fastest.
  using Depths = std::vector<std::int32_t>;

  /// Writes how many of the six neighbours of each voxel in a row are solid.
  void CountNeighbours(const PhaseSlab& slab, int y, int z, std::uint8_t* counts) const;
  void Roll(std::size_t side, const std::array<double, 3>& steps, double radius);

  Index3 size_;
  std::array<Depths, 6> sides_;
  Region bounds_;
};

}
