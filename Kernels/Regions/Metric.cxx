#include "Regions/Metric.h"

#include <cmath>

namespace voxelcut::regions
{
namespace
{

/// The bounds on a group of balls add up several squared distances.
constexpr double Headroom = 16;

double SquaredDiagonal(const std::array<double, 3>& weights, const Index3& size)
{
  double sum = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    sum += weights[axis] * size[axis] * size[axis];
  }
  return sum;
}

}

bool IsSheared(const Geometry& geometry)
{
  const Matrix3 toWorld = MakeWorldMap(geometry).toWorld;
  const Vector3 steps[3] = { toWorld * Vector3{ 1, 0, 0 }, toWorld * Vector3{ 0, 1, 0 },
    toWorld * Vector3{ 0, 0, 1 } };
  const auto leans = [](const Vector3& a, const Vector3& b)
  { return std::abs(Dot(a, b)) > 1e-3 * std::sqrt(Dot(a, a) * Dot(b, b)); };
  return leans(steps[0], steps[1]) || leans(steps[1], steps[2]) || leans(steps[2], steps[0]);
}

Metric MetricOf(const Geometry& geometry, const Index3& size)
{
  if (IsSheared(geometry))
  {
    throw InvalidInput("The grid is sheared, as by a tilted gantry, and distances need axes at "
                       "right angles. Resample the scan to such a grid first.");
  }
  const std::array<double, 3> steps = VoxelSteps(geometry);
  const double least = *std::min_element(steps.begin(), steps.end());
  const auto weightsFor = [&](double parts)
  {
    std::array<double, 3> weights{};
    std::transform(steps.begin(), steps.end(), weights.begin(),
      [&](double step) { return std::pow(step / least * parts, 2); });
    return weights;
  };
  // Steps such as 1 and 1.4 are whole multiples of one length, which keeps every tie exact.
  const auto isCommon = [&](int parts)
  {
    return std::all_of(steps.begin(), steps.end(),
      [&](double step)
      { return std::abs(std::remainder(step / least * parts, 1)) < 2e-7 * step / least * parts; });
  };
  int common = 1;
  while (common < 1024 && !isCommon(common))
  {
    ++common;
  }
  const double finest = std::sqrt(0x1p62 / Headroom / SquaredDiagonal(weightsFor(1), size));
  if (finest < 1)
  {
    throw InvalidInput("The voxels' sides differ too much for exact distances. Check the spacing.");
  }
  const bool isExact = common < 1024 && common <= finest;
  const double parts = isExact ? common : std::floor(std::min(finest, 0x1p16));
  const std::array<double, 3> weights = weightsFor(parts);
  Metric metric = { {}, least / parts, Headroom * SquaredDiagonal(weights, size) < 0x1p31 };
  std::transform(weights.begin(), weights.end(), metric.weights.begin(),
    [&](double weight)
    { return std::llround(isExact ? std::pow(std::round(std::sqrt(weight)), 2) : weight); });
  return metric;
}

}
