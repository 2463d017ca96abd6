// The energy that both models minimise: for each voxel the cost of its code and of its place, and
// for each pair of neighbours on different sides a cost that falls with their contrast.
#pragma once

#include "Segmentation/CodedImage.h"
#include "Segmentation/Cut/GridCut.h"

namespace voxelcut
{

/// Integer capacities count hundredths of a nat.
constexpr float UnitsPerNat = 100;

struct ClassHistograms
{
  Histogram object;
  Histogram background;
  double blur = 0; ///< Widens the mixtures that are fitted to them.
};

/// For each code, how much likelier it is in the object than in the background, in nats.
using LogRatios = std::vector<float>;

/// How alike two codes are, from 1 to nearly 0: exp(-d^2 / (2 * the box's mean d^2)).
class Likeness
{
public:
  /// If `robust`, the square of the mean distance stands in, which a few strong edges sway less.
  Likeness(const Palette& palette, const CodedBox& box, bool robust);

  float operator()(Code a, Code b) const { return table_[StepOf(SquaredDistance(a, b))]; }

  /// Writes `weight` times the likeness of each pair, rounded down.
  void Weigh(const Code* a, const Code* b, int count, float weight, std::uint16_t* weighed) const;

private:
  static constexpr int Steps = 1024;

  int StepOf(float squaredDistance) const
  {
    const float index = scale_ * squaredDistance;
    // NaN is like everything, so that its neighbours decide its side.
    return static_cast<int>(index >= Steps ? Steps : index > 0 ? index : 0);
  }

  float SquaredDistance(Code a, Code b) const
  {
    const Feature& first = palette_.features[a];
    const Feature& second = palette_.features[b];
    float sum = 0;
    for (int i = 0; i < 4; ++i)
    {
      sum += (first[i] - second[i]) * (first[i] - second[i]);
    }
    return sum;
  }

  const Palette& palette_;
  float scale_ = 0;
  std::array<float, Steps + 1> table_{};
};

/// One box, and the cut that holds its links and its flow.
class Energy
{
public:
  struct Smoothness
  {
    float nats;  ///< Of a link along the finest axis, where there is no contrast.
    bool robust; ///< See Likeness.
  };

  Energy(const Palette& palette, const CodedBox& box, const Smoothness& smoothness, GridCut& cut,
    const Threads& threads, const Progress& progress = {});

  /// Writes the nats in favour of the object for one row's places. `row` has room for
  /// RowPadding more values.
  using PriorRows = std::function<void(int y, int z, float* row)>;

  /// Finds the best mask, and returns the cut's value in nats. `hints` has a Hint for each voxel,
  /// or is empty. All beyond the box is background.
  double Minimise(const LogRatios& ratios, const PriorRows& prior, const Mask& hints, Mask& mask,
    const Progress& progress = {});

  /// `border`, if given, gets the counts of the voxels that have a neighbour on the other side.
  ClassHistograms Count(const Mask& mask, ClassHistograms* border = nullptr) const;

  const Likeness& Alike() const { return likeness_; }

private:
  std::int32_t Link(int axis, const Code* voxel, std::ptrdiff_t step) const
  {
    return static_cast<std::int32_t>(weights_[axis] * likeness_(voxel[0], voxel[step]));
  }

  void ChargeFaces(int y, int z, std::int32_t* terminals) const;

  std::size_t codeCount_;
  CodedBox box_;
  Likeness likeness_;
  std::array<float, 3> weights_{};
  GridCut& cut_;
  const Threads& threads_;
};

}
