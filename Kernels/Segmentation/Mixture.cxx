#include "Segmentation/Mixture.h"

#include <cmath>

namespace voxelcut
{
namespace
{

using Vector = Mixture::Vector;
using Matrix = Mixture::Matrix;

struct Sample
{
  Feature feature;
  double count;
};

struct Moments
{
  int dimensions = 1;
  double count = 0;
  Vector sum{};
  Matrix products{};

  void Add(const Feature& feature, double weight)
  {
    count += weight;
    for (int i = 0; i < dimensions; ++i)
    {
      sum[i] += weight * feature[i];
      for (int j = 0; j < dimensions; ++j)
      {
        products[i][j] += weight * feature[i] * feature[j];
      }
    }
  }

  double Mean(int i) const { return sum[i] / count; }
  double Covariance(int i, int j) const { return products[i][j] / count - Mean(i) * Mean(j); }

  /// The direction of the greatest variance, by power iteration, and that variance.
  std::pair<Vector, double> WidestAxis() const
  {
    Vector axis = { 1, 0.61, 0.37, 0.23 };
    double variance = 0;
    for (int round = 0; round < 12; ++round)
    {
      Vector next{};
      double square = 0;
      for (int i = 0; i < dimensions; ++i)
      {
        for (int j = 0; j < dimensions; ++j)
        {
          next[i] += Covariance(i, j) * axis[j];
        }
        square += next[i] * next[i];
      }
      variance = std::sqrt(square);
      for (int i = 0; i < 4; ++i)
      {
        axis[i] = variance > 0 ? next[i] / variance : 0;
      }
    }
    return { axis, variance };
  }
};

std::vector<Moments> SplitIntoClusters(
  std::vector<Sample>& samples, int dimensions, double minWidth)
{
  struct Cluster
  {
    std::vector<Sample>::iterator begin, end;
    Moments moments;
  };
  const auto measured = [&](auto begin, auto end)
  {
    Cluster cluster = { begin, end, { dimensions } };
    std::for_each(begin, end, [&](const Sample& s) { cluster.moments.Add(s.feature, s.count); });
    return cluster;
  };
  std::vector<Cluster> clusters = { measured(samples.begin(), samples.end()) };
  while (clusters.size() < Mixture::MaxComponents)
  {
    Cluster& widest = *std::max_element(clusters.begin(), clusters.end(),
      [](const Cluster& a, const Cluster& b)
      { return a.moments.WidestAxis().second < b.moments.WidestAxis().second; });
    const auto axisAndVariance = widest.moments.WidestAxis();
    const auto middle = std::partition(widest.begin, widest.end,
      [&](const Sample& sample)
      {
        double along = 0;
        for (int i = 0; i < dimensions; ++i)
        {
          along += axisAndVariance.first[i] * (sample.feature[i] - widest.moments.Mean(i));
        }
        return along < 0;
      });
    if (axisAndVariance.second < minWidth * minWidth || middle == widest.begin ||
      middle == widest.end)
    {
      break;
    }
    const Cluster upper = measured(middle, widest.end);
    widest = measured(widest.begin, middle);
    clusters.push_back(upper);
  }
  std::vector<Moments> moments(clusters.size());
  std::transform(
    clusters.begin(), clusters.end(), moments.begin(), [](const Cluster& c) { return c.moments; });
  return moments;
}

Mixture::Component ToComponent(const Moments& moments, double total, double minWidth)
{
  constexpr double RootOfTwoPi = 2.5066282746310002;
  Mixture::Component component = { {}, {}, moments.count / total };
  Matrix& factor = component.cholesky;
  for (int i = 0; i < moments.dimensions; ++i)
  {
    component.mean[i] = moments.Mean(i);
    for (int j = 0; j <= i; ++j)
    {
      double rest = moments.Covariance(i, j);
      for (int k = 0; k < j; ++k)
      {
        rest -= factor[i][k] * factor[j][k];
      }
      factor[i][j] =
        j < i ? rest * factor[j][j] : 1 / std::sqrt(std::max(rest, 0.0) + minWidth * minWidth);
    }
    component.peak *= factor[i][i] / RootOfTwoPi;
  }
  return component;
}

}

Mixture::Mixture(const Palette& palette, const Histogram& counts, double minWidth)
  : dimensions_(palette.dimensions)
{
  std::vector<Sample> samples;
  double total = 0;
  for (Code code = 0; code < palette.Missing(); ++code)
  {
    if (counts[code] > 0)
    {
      samples.push_back({ palette.features[code], counts[code] });
      total += counts[code];
    }
  }
  if (samples.empty())
  {
    return;
  }

  constexpr int Refinements = 4;
  std::vector<Moments> clusters = SplitIntoClusters(samples, dimensions_, minWidth);
  for (int round = 0;; ++round)
  {
    components_.clear();
    for (const Moments& cluster : clusters)
    {
      if (cluster.count > 1e-9 * total)
      {
        components_.push_back(ToComponent(cluster, total, minWidth));
      }
    }
    if (round == Refinements)
    {
      break;
    }
    clusters.assign(components_.size(), { dimensions_ });
    for (const Sample& sample : samples)
    {
      double shares[MaxComponents];
      double sum = 1e-300;
      for (std::size_t i = 0; i < components_.size(); ++i)
      {
        const double exponent = Exponent(components_[i], sample.feature);
        shares[i] = exponent < -200 ? 0 : components_[i].peak * std::exp(exponent);
        sum += shares[i];
      }
      for (std::size_t i = 0; i < components_.size(); ++i)
      {
        clusters[i].Add(sample.feature, sample.count * shares[i] / sum);
      }
    }
  }
}

double Mixture::Exponent(const Component& component, const Feature& feature) const
{
  Vector whitened{};
  double square = 0;
  for (int i = 0; i < dimensions_; ++i)
  {
    double rest = feature[i] - component.mean[i];
    for (int j = 0; j < i; ++j)
    {
      rest -= component.cholesky[i][j] * whitened[j];
    }
    whitened[i] = rest * component.cholesky[i][i];
    square += whitened[i] * whitened[i];
  }
  return -square / 2;
}

double Mixture::Density(const Feature& feature) const
{
  double density = components_.empty() ? 1 : 1e-80;
  for (const Component& component : components_)
  {
    const double exponent = Exponent(component, feature);
    density += exponent < -200 ? 0 : component.peak * std::exp(exponent);
  }
  return density;
}

Vector WidestAxis(const Palette& palette, const Histogram& counts)
{
  Moments moments = { palette.dimensions };
  for (Code code = 0; code < palette.Missing(); ++code)
  {
    moments.Add(palette.features[code], counts[code]);
  }
  return moments.WidestAxis().first;
}

}
