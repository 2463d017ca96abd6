// ImageJ's calibration of grey values, which turns stored numbers into those that it measures.
#pragma once

#include "Formats/Tiff/DescriptionValues.h"

#include <array>

namespace voxelcut
{

class Calibration
{
public:
  /// None.
  Calibration() = default;
  /// Of an ImageJ description. Throws FileError for a function that is not known.
  Calibration(const DescriptionValues& values, bool zeroIsWhite);

  bool IsNone() const { return function_ == None; }
  /// ImageJ stores signed 16-bit samples with an offset.
  bool IsSignedOffset() const;

  double operator()(double stored) const;

  /// Such as "function 0 with -1024 1".
  std::string Text() const;

private:
  static constexpr int None = 20;

  int function_ = None;
  std::array<double, 5> coefficients_{};
  bool clipsAtZero_ = false;
  bool zeroIsWhite_ = false;
};

}
