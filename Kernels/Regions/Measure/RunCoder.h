// Turns the phases of a slab into runs, with what the table needs of their samples.
#pragma once

#include "Regions/Engine.h"
#include "Regions/Measure/Specimen.h"

#include <unordered_map>

namespace voxelcut::regions
{

class RunCoder
{
public:
  /// The bytes that a change takes, here and in the engine.
  static constexpr std::size_t BytesPerChange = 48;

  /// `measured` is the phase whose greys are summed, as in Contacts.
  RunCoder(std::uint8_t measured, bool byLabel);

  /// `grey` has the same slices. Both must last until the next call.
  void Start(const SpecimenSlab& slab, const Volume& grey);

  /// Between two slices of the scan, of those that were given to Start.
  std::size_t ChangesIn(int first, int last) const;

  /// The runs are valid until the next call. A label's phase is Solid plus its number.
  RunSlab Code(int first, int last, bool isContinued, bool endsScan);

  /// By change.
  const PooledVector<double>& GreySums() const { return greySums_; }

  /// By their numbers.
  const std::vector<std::int64_t>& LabelValues() const { return values_; }

private:
  void SplitByLabel();
  void NumberLabels(std::size_t firstRow);
  void SumGreys(std::size_t firstRow);

  std::uint8_t measured_;
  bool byLabel_;
  SpecimenSlab slab_{};
  Volume grey_;
  Mask alternating_;
  std::vector<std::size_t> changesBefore_; // Each row, of all the slab's.
  PooledVector<labels::Change> changes_;
  PooledVector<std::uint32_t> rowStarts_;
  PooledVector<double> greySums_;
  std::unordered_map<std::int64_t, std::uint32_t> numbers_;
  std::vector<std::int64_t> values_;
};

}
