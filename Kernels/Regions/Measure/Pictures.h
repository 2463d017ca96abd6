// What a report draws: the histogram of the specimen's greys, and three slices through it.
#pragma once

#include "Regions/Measure/Measurement.h"
#include "Regions/Measure/Tally.h"

namespace voxelcut::regions
{

/// One edge of its bins is the threshold. Of a large scan it takes only some rows.
class GreyHistogram
{
public:
  explicit GreyHistogram(const Specimen& specimen);

  /// From this slice of the scan on.
  void Include(const SpecimenSlab& slab, int firstSlice);

  /// The voxels by grey, and the total porosity by threshold.
  void AddCurves(std::vector<ReportColumn>& curves) const;

private:
  bool invert_;
  std::size_t rowStep_;
  double first_ = 0;
  double width_ = 1;
  std::vector<std::uint64_t> counts_;
};

class Sections
{
public:
  explicit Sections(const Specimen& specimen);

  /// The runs are some of the slab's, and were the last that the tally got.
  void Include(
    const SpecimenSlab& slab, const Volume& grey, const RunSlab& runs, const Tally& tally);

  std::vector<Section> Finish(const Tally& tally);

private:
  Index3 middle_;
  Index3 steps_{};
  std::vector<Section> sections_;
  std::array<std::vector<std::uint32_t>, 3> parts_;
};

}
