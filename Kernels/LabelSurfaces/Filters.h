// Low-pass filters over a mesh, as Chebyshev series of the mean of a point's neighbours. The method
// is that of Taubin, Zhang and Golub, "Optimal surface smoothing as filter design", 1996.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace voxelcut::labels
{

/// A bell that reaches so many links far.
inline std::vector<double> Bell(double reach)
{
  std::vector<double> terms;
  for (int k = 0; k < reach; ++k)
  {
    const double fall = 1 - k * k / (reach * reach);
    terms.push_back((k == 0 ? 1 : 2) * fall * fall);
  }
  return terms;
}

/// It keeps the sum of the values.
inline std::vector<float> SeriesOfBlur(double reach)
{
  const std::vector<double> bell = Bell(reach);
  const double sum = std::accumulate(bell.begin(), bell.end(), 0.0);
  std::vector<float> series(bell.size());
  std::transform(bell.begin(), bell.end(), series.begin(),
    [=](double term) { return static_cast<float>(term / sum); });
  return series;
}

/// Takes each point's pull towards its neighbours, and gives its move. A wide curve keeps its size.
inline std::vector<float> SeriesOfMoves(double reach)
{
  std::vector<double> terms = Bell(reach);
  double moments[3] = {};
  for (std::size_t k = 0; k < terms.size(); ++k)
  {
    for (int i = 0; i < 3; ++i)
    {
      moments[i] += terms[k] * std::pow(k, 2 * i);
    }
  }
  // The parabola with which the filter starts flat. Then the series is divided by that of the pull.
  const double bend = moments[1] / moments[2];
  std::vector<double> quotient(terms.size() + 1);
  for (std::size_t k = terms.size() - 1; k > 0; --k)
  {
    const double term = terms[k] * (1 - bend * std::pow(k, 2)) / (moments[0] - bend * moments[1]);
    quotient[k - 1] = 2 * term + 2 * quotient[k] - quotient[k + 1];
  }
  quotient[0] /= 2;
  return { quotient.begin(), quotient.end() - 2 };
}

}
