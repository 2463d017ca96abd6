// From what the object and the background look like to the cost of each code.
#pragma once

#include "Segmentation/Energy.h"

namespace voxelcut
{

/// Fits a mixture to each class, and clips the log of their ratio to +-`limit`.
LogRatios FitLogRatios(
  const Palette& palette, const ClassHistograms& classes, float limit, const Threads& threads);

/// The distance between the mean features of the two classes; 0 if one is empty.
double Contrast(const Palette& palette, const ClassHistograms& classes);

double Total(const Histogram& histogram);

}
