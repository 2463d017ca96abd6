#include "Regions/Measure/Measurement.h"

#include <cmath>
#include <iomanip>

namespace voxelcut
{

std::string Figure::Text(const std::string& unit) const
{
  if (!std::isfinite(value))
  {
    return std::isnan(value) ? "not defined" : "unbounded";
  }
  const auto in = [&](const char* before, const char* after)
  {
    return Message(std::setprecision(value >= 99999 && value < 1e15 ? 15 : 5),
      value >= 99999 ? std::round(value) : value, unit.empty() ? "" : before + unit + after);
  };
  switch (kind)
  {
    case Kind::Count:
      return Message(std::fixed, std::setprecision(0), value);
    case Kind::Truth:
      return value != 0 ? "yes" : "no";
    case Kind::Share:
      return Message(std::setprecision(4), 100 * value, "%");
    case Kind::Grey:
      return Message(std::setprecision(9), value);
    case Kind::Length:
      return in(" ", "");
    case Kind::Volume:
      return in(" ", "3");
    case Kind::PerLength:
      return in(" /", "");
    default:
      return in(" /", "3");
  }
}

std::string Measurement::Summary(const std::string& unit) const
{
  std::string text = "Specimen: " + specimenText;
  for (const Figure& figure : figures)
  {
    text += Message("\n", figure.title, ": ", figure.Text(unit));
  }
  return text;
}

}
