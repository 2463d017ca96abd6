// Gaussian mixtures, fitted to histograms over a palette.
#pragma once

#include "Segmentation/CodedImage.h"

namespace voxelcut
{

class Mixture
{
public:
  static constexpr int MaxComponents = 5;

  /// Splits the widest cluster in two until there are enough (Orchard and Bouman, as in the GrabCut
  /// paper), and then refines by expectation-maximisation. No component is narrower than
  /// `minWidth`.
  Mixture(const Palette& palette, const Histogram& counts, double minWidth);

  /// Never zero. An empty histogram gives the uniform density.
  double Density(const Feature& feature) const;

  using Vector = std::array<double, 4>;
  using Matrix = std::array<Vector, 4>;

  struct Component
  {
    Vector mean;
    Matrix cholesky; ///< The covariance's lower factor, with reciprocals on the diagonal.
    double peak;     ///< The weighted density at the mean.
  };

private:
  double Exponent(const Component& component, const Feature& feature) const;

  int dimensions_;
  std::vector<Component> components_;
};

/// The direction in which the counted colours differ most, or none if they are all the same.
Mixture::Vector WidestAxis(const Palette& palette, const Histogram& counts);

}
