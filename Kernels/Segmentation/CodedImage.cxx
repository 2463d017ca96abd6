#include "Segmentation/CodedImage.h"

#include <cmath>

namespace voxelcut
{
namespace
{

constexpr int GreyLevels = TransferFunction::Entries;
constexpr int ColourLevels = 32;

Palette MakePalette(const GrabCutImage& image)
{
  Palette palette;
  const int levels = image.channels == 1 ? GreyLevels : ColourLevels;
  palette.step = 1.0F / static_cast<float>(levels - 1);
  const auto share = [&](int level) { return static_cast<float>(level % levels) * palette.step; };
  if (image.channels > 1)
  {
    palette.dimensions = 3;
    for (int code = 0; code < levels * levels * levels; ++code)
    {
      palette.features.push_back(
        { share(code / levels / levels), share(code / levels), share(code), 0 });
    }
  }
  else if (image.transfer.rgba.empty())
  {
    for (int code = 0; code < levels; ++code)
    {
      palette.features.push_back({ share(code), 0, 0, 0 });
    }
  }
  else
  {
    palette.dimensions = 4;
    // What is invisible looks the same, whatever its colour.
    for (const auto& [red, green, blue, opacity] : image.transfer.rgba)
    {
      palette.features.push_back({ red * opacity, green * opacity, blue * opacity, opacity });
    }
  }
  palette.features.push_back({ std::nanf(""), 0, 0, 0 });
  return palette;
}

}

std::size_t BytesToCode(const CodedRegions& regions, const GrabCutImage& image, Backend backend)
{
  Index3 slab = regions.context.Size();
  slab[2] = std::min(slab[2], Coding::PlanesAtOnce(slab) + 2);
  // A sample's values as floats. A GPU also has a copy of it, with its blank.
  const std::size_t work = std::min(image.channels, 3) * sizeof(float) +
    (backend == Backend::Cuda ? image.channels * SizeOf(image.volume.type) + 1 : 0);
  const std::size_t codes =
    image.channels == 1 ? GreyLevels : ColourLevels * ColourLevels * ColourLevels;
  // Each code's feature, ratio and count, and the copies of the counts that workers share out.
  const std::size_t tables = 96 * codes + std::min(2 * VoxelCount(slab), 512 * codes);
  return sizeof(Code) * VoxelCount(regions.kept.Size()) + work * VoxelCount(slab) + tables;
}

CodedImage::CodedImage(const GrabCutImage& image, const CodedRegions& regions, const Window& window,
  float blur, BoxEngine& engine, const Progress& progress)
  : engine_(engine)
  , palette_(MakePalette(image))
  , kept_(Within(regions.box, regions.kept))
{
  const auto& [context, kept, box] = regions;
  const Index3 size = kept.Size();
  box_.size = box.Size();
  box_.steps = { 1, size[0], std::ptrdiff_t{ size[0] } * size[1] };
  box_.spacing = VoxelSteps(image.geometry);
  Coder coder = { image.channels, image.channels == 1 ? GreyLevels : ColourLevels,
    palette_.Missing(), window.low / 2, 1 / (window.high / 2 - window.low / 2),
    window.startsWithAir, {} };
  const double finest = box_.FinestStep();
  for (int axis = 0; axis < 3; ++axis)
  {
    box_.open[axis] = { box.first[axis] == 0, box.last[axis] + 1 == image.volume.size[axis] };
    // The same width in the world along every axis.
    coder.blur[axis] =
      static_cast<float>(0.25 * blur * std::pow(std::min(finest / box_.spacing[axis], 1.0), 2));
  }
  coded_ = engine.Encode({ regions, coder, image.volume }, progress);
  box_.origin = coded_.codes.Data() + OffsetIn(size, Within(kept, box.first));
}

Picks Lattice(const Index3& boxSize, int perAxis, const Index3& shift)
{
  const auto along = [&](int axis)
  {
    std::vector<int> positions = EvenPositions(boxSize[axis], perAxis);
    for (int& position : positions)
    {
      position = std::clamp(position + shift[axis], 0, boxSize[axis] - 1);
    }
    return positions;
  };
  Picks picks = { {}, along(0) };
  const std::vector<int> ys = along(1);
  for (const int z : along(2))
  {
    for (const int y : ys)
    {
      picks.rows.push_back({ 0, y, z });
    }
  }
  return picks;
}

}
