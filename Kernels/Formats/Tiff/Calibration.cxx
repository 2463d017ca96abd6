#include "Formats/Tiff/Calibration.h"

#include "Core/Errors.h"
#include "Formats/Text.h"

#include <cmath>

namespace voxelcut
{
namespace
{

/// By ImageJ's numbers.
enum Function
{
  Line,
  Quartic = 3,
  Exponential,
  Power,
  Logarithm,
  Rodbard,
  GammaVariate,
  ShiftedLogarithm,
  InverseRodbard,
  ExponentialWithOffset,
  Gaussian,
  ExponentialRecovery,
  OpticalDensity = 21
};

}

Calibration::Calibration(const DescriptionValues& values, bool zeroIsWhite)
  : clipsAtZero_(values.Text("zeroclip") == "true")
  , zeroIsWhite_(zeroIsWhite)
{
  // Without coefficients, ImageJ applies none of its fitted functions.
  if (values.Text("cf").empty() || (values.Text("c0").empty() && values.Text("cf") != "21"))
  {
    return;
  }
  if (!ParseNumber(values.Text("cf"), function_) || function_ < Line ||
    (function_ > ExponentialRecovery && function_ != None && function_ != OpticalDensity))
  {
    values.Reject("cf", "one of ImageJ's functions of calibration");
  }
  for (std::size_t i = 0; i < coefficients_.size(); ++i)
  {
    coefficients_[i] = values.Real(Message("c", i), 0);
  }
}

bool Calibration::IsSignedOffset() const
{
  return function_ == Line && coefficients_[0] == -32768 && coefficients_[1] == 1 && !clipsAtZero_;
}

double Calibration::operator()(double stored) const
{
  const auto [a, b, c, d, e] = coefficients_;
  const double x = stored;
  const auto unclipped = [&, a = a, b = b, c = c, d = d, e = e]
  {
    switch (function_)
    {
      case Exponential:
        return a * std::exp(b * x);
      case Power:
        return x == 0 ? 0 : a * std::pow(x, b);
      case Logarithm:
        return a * std::log(b * (x == 0 ? 0.5 : x));
      case Rodbard:
        return d + (a - d) / (1 + (x == 0 ? 0 : std::pow(x / c, b)));
      case GammaVariate:
        return x <= a ? 0 : b * std::pow(x - a, c) * std::exp((a - x) / d);
      case ShiftedLogarithm:
        return a + b * std::log(std::max(x - c, 0.001));
      case InverseRodbard:
        return x <= a ? 0 : c * std::pow((a - x) / (x - d), 1 / b);
      case ExponentialWithOffset:
        return a * std::exp(-b * x) + c;
      case Gaussian:
        return a + (b - a) * std::exp(-(x - c) * (x - c) / (2 * d * d));
      case ExponentialRecovery:
        return a * (1 - std::exp(-b * x)) + c;
      case OpticalDensity:
        return std::log10(255 / std::max(0.5, zeroIsWhite_ ? 255 - x : x));
      default:
        return a + x * (b + x * (c + x * (d + x * e)));
    }
  };
  return clipsAtZero_ ? std::max(0.0, unclipped()) : unclipped();
}

std::string Calibration::Text() const
{
  std::string text = Message("function ", function_);
  std::size_t count = coefficients_.size();
  while (count > 0 && coefficients_[count - 1] == 0)
  {
    --count;
  }
  for (std::size_t i = 0; i < count; ++i)
  {
    text += (i == 0 ? " with " : " ") + NumberText(coefficients_[i]);
  }
  return text + (clipsAtZero_ ? ", clipped at 0" : "");
}

}
