// The box, the cylinder and the mask that a specimen is confined to.
#pragma once

#include "Regions/Measure/Request.h"

namespace voxelcut::regions
{

inline std::array<std::size_t, 2> OtherAxes(std::size_t axis)
{
  return { axis == 0 ? 1U : 0U, axis == 2 ? 1U : 2U };
}

class Shape
{
public:
  /// Throws InvalidInput.
  Shape(const MeasureInput& input, const SpecimenRequest& request);

  /// Of the scan's voxels. All else here is cropped to it.
  const Region& Box() const { return box_; }
  const MeasureInput& Input() const { return input_; }
  bool IsChosen() const { return isChosen_; }

  /// That its sources hold.
  std::size_t BytesPerSlice() const;

  /// Makes a cut of what lies outside, in the phases of these slices.
  void Confine(int first, int last, std::uint8_t* phases) const;

  /// Sets to 0 what lies outside, in a field of the whole box.
  void ClearBeyond(float* field) const;

private:
  void PlaceCylinder(const SpecimenRequest& request);

  MeasureInput input_;
  Region box_;
  bool isChosen_;
  std::vector<std::unique_ptr<Slices>> crops_;
  /// The squared distance from the cylinder's axis is the sum of these, by a voxel's indices.
  std::array<std::vector<double>, 3> offCentre_;
  double radiusSquared_ = 0;
};

}
