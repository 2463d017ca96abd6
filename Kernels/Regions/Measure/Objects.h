// The table of pores, particles or labels, and the volume of their numbers.
#pragma once

#include "Regions/Measure/Measurement.h"
#include "Regions/Measure/Tally.h"

namespace voxelcut::regions
{

/// What a row of the finished table takes.
constexpr std::size_t BytesPerRow = 200;

/// The objects that get a row, in the table's order. `labels` is empty for other objects.
std::vector<std::uint32_t> ListObjects(
  const Tally& tally, const std::vector<std::int64_t>& labels, std::int64_t minimumVoxels);

struct TableScales
{
  Geometry geometry;
  double areaUnit;
  double greyScale;
};

std::vector<ReportColumn> TableOf(
  const Tally& tally, const std::vector<std::uint32_t>& rows, const TableScales& scales);

/// Keeps the measured runs of each slab until their objects have numbers.
class Numbering
{
public:
  Numbering(const Index3& scanSize, const Region& box, std::uint8_t measured);

  void Add(const RunSlab& slab, const Tally& tally);
  labels::Runs Finish(const Tally& tally, const std::vector<std::uint32_t>& rows);

  std::size_t Bytes() const { return 3 * runs_.changes.size() * sizeof(labels::Change); }

private:
  Region box_;
  std::uint8_t measured_;
  labels::Runs runs_; // A label is an object's place in the tally, plus 1.
};

}
