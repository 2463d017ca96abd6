#include "vtkVoxelCutSlicePicture.h"

#include <cmath>
#include <future>
#include <thread>

namespace
{

constexpr std::uint32_t Opaque = 0xff000000;

/// A quarter of the colour, in all three channels at once.
std::uint32_t Tinted(std::uint32_t pixel, std::uint32_t colour)
{
  return Opaque | (3 * (pixel >> 2 & 0x3f3f3f) + (colour >> 2 & 0x3f3f3f));
}

std::vector<std::uint8_t> ShadesOf(
  const std::vector<float>& greys, const std::array<double, 2>& window)
{
  const auto black = static_cast<float>(window[0]);
  const auto scale = static_cast<float>(255 / (window[1] - window[0]));
  std::vector<std::uint8_t> shades(greys.size());
  std::transform(greys.begin(), greys.end(), shades.begin(),
    [=](float grey)
    {
      const float shade = (grey - black) * scale + 0.5F;
      const float lit = shade > 0 ? shade : 0; // NaN is black too.
      return static_cast<std::uint8_t>(lit < 255 ? lit : 255);
    });
  return shades;
}

/// Calls work(first, end) for some rows at a time, side by side.
template <class Work>
void ForBands(int height, const Work& work)
{
  const auto bands = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
  std::vector<std::future<void>> others;
  for (int band = 1; band < bands; ++band)
  {
    others.push_back(std::async(work, height * band / bands, height * (band + 1) / bands));
  }
  work(0, height / bands);
  for (std::future<void>& other : others)
  {
    other.get();
  }
}

/// A pixel's place along one axis of the slice: its voxel, and the two that it is blended from.
struct Place
{
  std::size_t Nearest, Lower, Upper;
  std::uint32_t Share; ///< Of the upper, in 256ths.
  bool IsInside;

  Place(double index, int count, std::size_t stride)
  {
    const auto fixed = static_cast<std::int64_t>(std::clamp(index + 1, 0.0, count + 1.0) * 0x1p24);
    const auto at = [=](std::int64_t voxel)
    { return std::clamp<std::int64_t>(voxel, 0, count - 1) * stride; };
    const std::int64_t nearest = ((fixed + (1 << 23)) >> 24) - 1;
    this->Nearest = at(nearest);
    this->Lower = at((fixed >> 24) - 1);
    this->Upper = at(fixed >> 24);
    this->Share = ((fixed & 0xffffff) + 0x8000) >> 16;
    this->IsInside = nearest >= 0 && nearest < count;
  }
};

void Tint(const std::vector<std::uint16_t>& labels, const std::vector<std::uint32_t>& colours,
  std::size_t width, int firstRow, int endRow, std::uint32_t* pixels)
{
  for (std::size_t i = firstRow * width; i < endRow * width; ++i)
  {
    if (const std::uint16_t label = labels[i];
        label != 0 && label < colours.size() && colours[label] != 0)
    {
      const auto differs = [&](std::size_t other)
      { return other < labels.size() && labels[other] != label; };
      const auto endsWithin = [&](std::size_t step)
      { return differs(i - step) || differs(i + step); };
      const bool isOutline =
        endsWithin(1) || endsWithin(2) || endsWithin(width) || endsWithin(2 * width);
      pixels[i] = isOutline ? colours[label] : Tinted(pixels[i], colours[label]);
    }
  }
}

}

void vtkVoxelCutSlicePicture::Draw(const vtkVoxelCutSliceFrame& frame,
  const std::array<double, 2>& window, int width, int height, std::uint32_t* pixels) const
{
  std::vector<std::uint16_t> labels(voxelcut::VoxelCount({ width, height, 1 }));
  std::fill_n(pixels, labels.size(), Opaque);
  if (IsEmpty(this->Region))
  {
    return;
  }
  const std::vector<std::uint8_t> shades = ShadesOf(this->Greys, window);
  const voxelcut::Index3 size = this->Region.Size();
  const std::size_t strides[3] = { 1, voxelcut::OffsetIn(size, 0, 1, 0),
    voxelcut::OffsetIn(size, 0, 0, 1) };
  const auto placeOf = [&](int x, int y, std::size_t i)
  {
    const int axis = i == 0 ? frame.Across : frame.Down;
    return Place(
      frame.ToIndex({ x + 0.5, y + 0.5 })[i] - this->Region.first[axis], size[axis], strides[axis]);
  };
  const auto drift = [&](int x, int y, std::size_t i) {
    return std::abs(frame.ToIndex({ 1.0 * x, 1.0 * y })[i] - frame.ToIndex({})[i]);
  };
  const bool isSheared = drift(0, height, 0) + drift(width, 0, 1) > 1e-3;
  std::vector<Place> columns;
  columns.reserve(width);
  for (int x = 0; x < width; ++x)
  {
    columns.push_back(placeOf(x, 0, 0));
  }
  const auto drawRow = [&](int y)
  {
    const Place row = placeOf(0, y, 1);
    for (int x = 0; x < width && (row.IsInside || isSheared); ++x)
    {
      const Place across = isSheared ? placeOf(x, y, 0) : columns[x];
      const Place down = isSheared ? placeOf(x, y, 1) : row;
      if (across.IsInside && down.IsInside)
      {
        const auto blend = [&](std::size_t line)
        {
          return shades[line + across.Lower] * (256 - across.Share) +
            shades[line + across.Upper] * across.Share;
        };
        const std::size_t pixel = voxelcut::OffsetIn({ width, height, 1 }, x, y, 0);
        pixels[pixel] = Opaque |
          0x010101 *
            ((blend(down.Lower) * (256 - down.Share) + blend(down.Upper) * down.Share + 0x8000) >>
              16);
        labels[pixel] = this->Labels[down.Nearest + across.Nearest];
      }
    }
  };
  ForBands(height,
    [&](int first, int end)
    {
      for (int y = first; y < end; ++y)
      {
        drawRow(y);
      }
    });
  ForBands(
    height, [&](int first, int end) { Tint(labels, this->Colours, width, first, end, pixels); });
}
