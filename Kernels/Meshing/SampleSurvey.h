// Watches samples go by until it has seen both sides of an isovalue.
#pragma once

#include "Core/Threads.h"

#include <vector>

namespace voxelcut
{

class SampleSurvey
{
public:
  SampleSurvey(double isovalue, std::size_t sampleCount);

  /// The volume's samples lie side by side.
  void Include(const Volume& volume, const Threads& threads);

  bool SawBothSides() const { return inside_ && outside_; }

  /// Up to about a million samples, among them the extremes and any NaN. Complete only if
  /// !SawBothSides().
  const std::vector<double>& Samples() const { return samples_; }

private:
  double isovalue_;
  std::size_t step_;
  bool inside_ = false;
  bool outside_ = false;
  std::vector<double> samples_;
};

}
