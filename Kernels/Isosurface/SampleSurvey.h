// Explains an isovalue that divides nothing, and suggests one that does.
#pragma once

#include "Core/GreyLevels.h"
#include "Core/Threads.h"

#include <vector>

namespace voxelcut
{

/// Watches samples go by until it has seen both sides of an isovalue.
class SampleSurvey
{
public:
  SampleSurvey(double isovalue, std::size_t sampleCount);

  /// The volume is in main memory.
  void Include(const Volume& volume, const Threads& threads);

  bool SawBothSides() const { return inside_ && outside_; }

  /// Some of the samples, among them the extremes and any NaN. Complete only if !SawBothSides().
  const std::vector<double>& Samples() const { return samples_; }

  /// Gives the data's range and a better isovalue. It is empty if both sides were seen.
  Note Verdict(const Padding& padding = {}) const;

private:
  double isovalue_;
  std::size_t sampleCount_;
  bool inside_ = false;
  bool outside_ = false;
  std::vector<double> samples_;
};

/// The triangles of the caps around a volume whose samples are all inside. Only a surface of these
/// or of none is worth a survey.
std::uint64_t TrianglesOfWholeBox(const std::array<int, 3>& size);

}
