// From samples to 16-bit codes, a piece of a row at a time, on either back end.
#pragma once

#include "Core/Grid.h"

#include <cmath>
#include <limits>

namespace voxelcut
{

using Code = std::uint16_t;
using Histogram = std::vector<double>;

/// sum += weight * part
inline void Accumulate(Histogram& sum, const Histogram& part, double weight = 1)
{
  std::transform(sum.begin(), sum.end(), part.begin(), sum.begin(),
    [=](double a, double b) { return a + weight * b; });
}

/// A row of values for a box's voxels has room for so many more, so that loops can run in blocks.
constexpr int RowPadding = 8;

/// The codes of a box, where its engine runs. The voxels just past a face can be read too, unless
/// the face is open: on the border of the volume.
struct CodedBox
{
  const Code* origin = nullptr;
  Index3 size{};
  std::array<std::ptrdiff_t, 3> steps{};
  std::array<std::array<bool, 2>, 3> open{}; ///< By axis, the low face and the high face.
  std::array<double, 3> spacing{};

  VOXELCUT_HD const Code* At(const Index3& voxel) const
  {
    return origin + (voxel[0] + voxel[1] * steps[1] + voxel[2] * steps[2]);
  }

  /// The spacing of a single slice says nothing, so it does not count.
  double FinestStep() const
  {
    double finest = *std::max_element(spacing.begin(), spacing.end());
    for (int axis = 0; axis < 3; ++axis)
    {
      finest = size[axis] > 1 ? std::min(finest, spacing[axis]) : finest;
    }
    return finest;
  }
};

/// Voxels that follow each other along x.
struct RowPart
{
  Index3 first;
  int count;

  /// The first of them that lies in the region and the one after the last, counted from 0.
  VOXELCUT_HD std::array<int, 2> Within(const Region& region) const
  {
    const bool hasRow = first[1] >= region.first[1] && first[1] <= region.last[1] &&
      first[2] >= region.first[2] && first[2] <= region.last[2];
    const int end = hasRow ? std::max(0, std::min(region.last[0] + 1 - first[0], count)) : 0;
    return { std::max(0, std::min(region.first[0] - first[0], end)), end };
  }
};

/// A code has a digit for each channel. A part has at most `Width` voxels.
struct Coder
{
  int channels; ///< 1 for grey, 3 for RGB, and 4 for RGB with an alpha that multiplies it.
  int levels;   ///< Of a digit.
  Code missing;
  double halfLow, scale;     ///< The window. Halves cannot overflow.
  bool startsWithAir;        ///< See Window.
  std::array<float, 3> blur; ///< The weight of a neighbour along each axis.

  VOXELCUT_HD int Digits() const { return channels == 1 ? 1 : 3; }

  /// Moves each value towards its two neighbours. NaN neither spreads nor changes.
  static VOXELCUT_HD void Blend(const float* before, const float* middle, const float* after,
    float weight, int count, float* __restrict blended)
  {
    for (int x = 0; x < count; ++x)
    {
      const float pull = (before[x] - middle[x]) + (after[x] - middle[x]);
      blended[x] = middle[x] + (std::isnan(pull) ? 0.0F : weight * pull);
    }
  }

  /// From 0 to 1 across the window. `blanks` may be null.
  template <class T>
  VOXELCUT_HD void Scale(const T* samples, std::ptrdiff_t stride, const std::uint8_t* blanks,
    int channel, int count, float* __restrict values) const
  {
    const auto scaled = [&](T sample)
    {
      const auto share = static_cast<float>((static_cast<double>(sample) / 2 - halfLow) * scale);
      const float positive = share < 0 ? 0 : share;
      return positive > 1 ? 1 : positive;
    };
    // Apart, so that the usual case vectorises.
    for (int x = 0; stride == 1 && x < count; ++x)
    {
      values[x] = scaled(samples[x]);
    }
    for (int x = 0; stride != 1 && x < count; ++x)
    {
      constexpr double Opaque =
        std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1;
      const double alpha =
        channels == 4 ? static_cast<double>(samples[x * stride + 3]) / Opaque : 1;
      values[x] = scaled(samples[x * stride + channel]) *
        static_cast<float>(alpha < 0 ? 0
            : alpha > 1              ? 1
                                     : alpha);
    }
    for (int x = 0; blanks != nullptr && x < count; ++x)
    {
      values[x] = (blanks[x] & BlankedSample) != 0 ? NAN : values[x];
    }
  }

  /// One channel of a part of a row of `width` samples, scaled, and blurred along the row.
  template <int Width, class T>
  VOXELCUT_HD void Read(const T* row, std::ptrdiff_t stride, const std::uint8_t* blanks, int width,
    int channel, const RowPart& part, float* values) const
  {
    // With two more at each end. Past the row, its last sample repeats.
    float plain[Width + 4];
    const int from = std::max(part.first[0] - 2, 0);
    const int begin = from + 2 - part.first[0];
    const int end = std::min(part.count + 4, width + 2 - part.first[0]);
    Scale(row + from * stride, stride, blanks != nullptr ? blanks + from : nullptr, channel,
      end - begin, plain + begin);
    for (int x = 0; x < begin; ++x)
    {
      plain[x] = plain[begin];
    }
    for (int x = end; x < part.count + 4; ++x)
    {
      plain[x] = plain[end - 1];
    }
    // NaN that stands alone is no air, so that its neighbours can still take it in.
    float filled[Width + 2];
    for (int x = 0; startsWithAir && x < part.count + 2; ++x)
    {
      const bool isBeside = std::isnan(plain[x] + plain[x + 2]);
      filled[x] = isBeside && std::isnan(plain[x + 1]) ? 0 : plain[x + 1];
    }
    const float* known = startsWithAir ? filled : plain + 1;
    Blend(known, known + 1, known + 2, blur[0], part.count, values);
  }

  /// `values` has what Read gave for a block of that size, channel after channel.
  template <int Width>
  VOXELCUT_HD void Write(
    const float* values, const Index3& size, const RowPart& part, Code* __restrict codes) const
  {
    const int count = part.count;
    for (int digit = 0; digit < Digits(); ++digit, values += OffsetIn(size, 0, 0, size[2]))
    {
      const auto rowAt = [&](int up, int behind)
      {
        const auto near = [&](int axis, int step)
        { return std::max(0, std::min(part.first[axis] + step, size[axis] - 1)); };
        return values + OffsetIn(size, part.first[0], near(1, up), near(2, behind));
      };
      float rows[4][Width];
      const float* blurred = rowAt(0, 0);
      if (blur[1] + blur[2] > 0)
      {
        for (int i = 0; i < 3; ++i)
        {
          Blend(rowAt(-1, i - 1), rowAt(0, i - 1), rowAt(1, i - 1), blur[1], count, rows[i]);
        }
        Blend(rows[0], rows[1], rows[2], blur[2], count, rows[3]);
        blurred = rows[3];
      }
      const auto highest = static_cast<float>(levels - 1);
      const auto digitOf = [=](float value)
      { return static_cast<int>(2 * (std::isnan(value) ? 0 : value * highest) + 1) >> 1; };
      for (int x = 0; digit == 0 && x < count; ++x)
      {
        codes[x] = static_cast<Code>(std::isnan(blurred[x]) ? missing : digitOf(blurred[x]));
      }
      for (int x = 0; digit > 0 && x < count; ++x)
      {
        const bool isKnown = !std::isnan(blurred[x]) && codes[x] != missing;
        codes[x] = isKnown ? static_cast<Code>(codes[x] * levels + digitOf(blurred[x])) : missing;
      }
    }
  }
};

/// In the volume's indices. Each holds the next.
struct CodedRegions
{
  Region context; ///< All that is coded.
  Region kept;    ///< Those codes that are read later, with any voxel next to the box.
  Region box;
};

/// What an engine is to code.
struct Coding : CodedRegions
{
  Coder coder;
  Volume volume;

  /// The context is coded so many planes at a time, so that its floats need not all be held.
  static int PlanesAtOnce(const Index3& size)
  {
    const std::size_t planes = (std::size_t{ 1 } << 21) / VoxelCount({ size[0], size[1], 1 });
    return static_cast<int>(std::min<std::size_t>(std::max<std::size_t>(planes, 4), size[2]));
  }
};

struct Coded
{
  Buffer<Code> codes;     ///< Of the voxels that are kept.
  Histogram surroundings; ///< Of the context without the box.
};

}
