// Tells a label map from a grey scan, by some stretches of its rows.
#pragma once

#include "Core/Volume.h"

#include <vector>

namespace voxelcut
{

class LabelJudge
{
public:
  /// For a volume of `total` samples, of which it looks at about `most`.
  explicit LabelJudge(std::size_t total, std::size_t most = 65536);

  /// Takes the volume, or its next slices, from main memory.
  void Include(const Volume& slices);

  /// Whole numbers that lie in regions, or only one value beside 0.
  bool IsLabelMap() const;

  /// Such a map, with more than one positive label and no negative one.
  bool HasSeveralLabels() const;

  /// Many values that change from voxel to voxel as a measurement does. Random labels do not, and
  /// pass unless there are millions of them.
  bool IsSurelyGrey() const;

private:
  std::vector<double> SortedValues() const;

  /// The share of steps between neighbours that pass over at most so many other values.
  double ShareOfSteps(const std::vector<double>& sorted, std::size_t between) const;

  /// The share of walls between runs that go on in the next row, or in the next slice if fewer do
  /// there. The borders of regions do, and steps of noise do not.
  double ShareOfLastingWalls() const;

  std::size_t total_;
  std::size_t most_;
  std::size_t seen_ = 0;
  /// For each run of a value other than 0, the value before it and its own.
  std::vector<std::pair<double, double>> runs_;
  std::size_t singles_ = 0; // The runs of one sample.
  std::array<std::size_t, 2> walls_{};
  std::array<std::size_t, 2> lastingWalls_{};
  double low_ = 0;
  bool hasFractions_ = false;
  bool hasSeveral_ = false;
};

/// It takes in every label.
constexpr double IsovalueOfLabels = 0.5;

}
