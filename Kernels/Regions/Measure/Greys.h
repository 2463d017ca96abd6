// Tells the kinds of grey in a scan apart: filler, air or pore, and solid.
#pragma once

#include "Regions/Measure/Samples.h"

namespace voxelcut::regions
{

struct Greys
{
  double threshold = 0.5;
  bool hasTwoKinds = true;     ///< Otherwise the threshold may part only noise.
  std::optional<double> lower; ///< A second threshold, if those below the first are of two kinds.
  /// What fills the ends of the rows, or whole slices, beyond the scanner's field of view.
  std::optional<double> filler;
};

/// `sorted` are the measured values of all the samples.
Greys JudgeGreys(const Samples& samples, const Values& sorted, const Slices& source);

}
