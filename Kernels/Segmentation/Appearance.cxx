#include "Segmentation/Appearance.h"

#include "Segmentation/Mixture.h"

#include <cmath>
#include <numeric>

namespace voxelcut
{

LogRatios FitLogRatios(
  const Palette& palette, const ClassHistograms& classes, float limit, const Threads& threads)
{
  const double minWidth = std::max<double>({ 0.005, palette.step / 2, classes.blur });
  std::vector<double> densities[2];
  threads.ForEach(2, 1,
    [&](std::size_t side)
    {
      const Mixture mixture(palette, side == 1 ? classes.object : classes.background, minWidth);
      densities[side].resize(palette.Missing());
      std::transform(palette.features.begin(), palette.features.end() - 1, densities[side].begin(),
        [&](const Feature& feature) { return mixture.Density(feature); });
    });
  LogRatios ratios(palette.features.size());
  for (Code code = 0; code < palette.Missing(); ++code)
  {
    const auto ratio = static_cast<float>(std::log(densities[1][code] / densities[0][code]));
    ratios[code] = std::clamp(ratio, -limit, limit);
  }
  // Enough to keep a stretch of NaN out, and little enough for neighbours to take a single one in.
  ratios[palette.Missing()] = -2;
  return ratios;
}

double Contrast(const Palette& palette, const ClassHistograms& classes)
{
  const double objects = Total(classes.object);
  const double backgrounds = Total(classes.background);
  double square = 0;
  for (int i = 0; objects > 0 && backgrounds > 0 && i < palette.dimensions; ++i)
  {
    double difference = 0;
    for (Code code = 0; code < palette.Missing(); ++code)
    {
      difference += palette.features[code][i] *
        (classes.object[code] / objects - classes.background[code] / backgrounds);
    }
    square += difference * difference;
  }
  return std::sqrt(square);
}

double Total(const Histogram& histogram)
{
  return std::accumulate(histogram.begin(), histogram.end(), 0.0);
}

}
