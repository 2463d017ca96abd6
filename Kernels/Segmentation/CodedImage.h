// An image as 16-bit codes into a palette, so that every model is a table over the codes.
#pragma once

#include "Core/Buffer.h"
#include "Core/Grid.h"
#include "Core/Portability.h"
#include "Segmentation/Window.h"

namespace voxelcut
{

using Code = std::uint16_t;
using Feature = std::array<float, 4>;

/// Features run from 0 to 1. The last code stands for NaN, and so does its feature.
struct Palette
{
  int dimensions = 1;
  float step = 0; ///< The quantisation of a feature.
  std::vector<Feature> features;

  Code Missing() const { return static_cast<Code>(features.size() - 1); }
};

/// The codes of a box. The voxels just past a face can be read too, unless the face is open: on the
/// border of the volume.
struct CodedBox
{
  const Code* origin = nullptr;
  Index3 size{};
  std::array<std::ptrdiff_t, 3> steps{};
  std::array<std::array<bool, 2>, 3> open{}; ///< By axis, the low face and the high face.
  std::array<double, 3> spacing{};

  VOXELCUT_HD const Code* At(int x, int y, int z) const
  {
    return origin + x + y * steps[1] + z * steps[2];
  }
  VOXELCUT_HD const Code* At(const Index3& voxel) const { return At(voxel[0], voxel[1], voxel[2]); }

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

/// A row of values for a box's voxels has room for so many more, so that loops can run in blocks.
constexpr int RowPadding = 8;

using Histogram = std::vector<double>;

class CodedImage
{
public:
  /// Codes `context`, which holds `box` and any voxel next to it. A `blur` of 1 is 0.7 voxels.
  CodedImage(const GrabCutImage& image, const Region& box, const Region& context,
    const Window& window, float blur, const Threads& threads, const Progress& progress);

  /// The same codes with less of their context. It is counted from the box's first voxel.
  CodedImage Narrowed(const Region& context, const Threads& threads) const;

  const Palette& Colours() const { return palette_; }
  const CodedBox& Box() const { return box_; }

  /// Counted from the box's first voxel.
  const Region& Context() const { return context_; }

  /// Of the context around the box.
  const Histogram& Surroundings() const { return surroundings_; }

private:
  void CountSurroundings(const Threads& threads);

  Palette palette_;
  Buffer<Code> codes_;
  CodedBox box_;
  Region context_;
  Histogram surroundings_;
};

/// Counts codes in parallel. `countRow(y, z, counts)` adds a row to a task's own counts.
Histogram CountRows(const Threads& threads, const Index3& size, std::size_t bins,
  const std::function<void(int y, int z, std::uint32_t* counts)>& countRow);

}
