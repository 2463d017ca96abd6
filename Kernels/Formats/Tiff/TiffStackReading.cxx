// The part of TiffStack that turns pages into a slice's samples.
#include "Formats/Tiff/TiffStack.h"

#include "Core/HostMemory.h"
#include "Formats/ArrayFile.h"

namespace voxelcut
{
namespace
{

/// Turns and mirrors a page as its Orientation tag says.
void SetUpright(const TiffPage& page, int orientation, const std::byte* stored, std::byte* target)
{
  const bool transposed = orientation > 4;
  const int corner =
    (orientation - 1) % 4; // Where the first pixel belongs, clockwise from top left.
  const std::size_t width = transposed ? page.height : page.width;
  const std::size_t height = transposed ? page.width : page.height;
  const std::size_t pixelBytes = page.samples * SizeOf(page.type);
  for (std::size_t y = 0; y < height; ++y)
  {
    const std::size_t down = corner >= 2 ? height - 1 - y : y;
    for (std::size_t x = 0; x < width; ++x, target += pixelBytes)
    {
      const std::size_t across = corner == 1 || corner == 2 ? width - 1 - x : x;
      const std::size_t pixel = transposed ? across * height + down : down * width + across;
      std::memcpy(target, stored + pixel * pixelBytes, pixelBytes);
    }
  }
}

}

void TiffStack::ReadPage(std::size_t number, std::byte* target)
{
  const std::size_t bytes = page_.Bytes();
  const Block unturned = HostBlock(page_.orientation > 1 ? bytes : 0);
  std::byte* stored = unturned ? unturned.get() : target;
  if (contiguousFrom_ == 0)
  {
    pages_.Visit(planes_[number],
      [&](TiffFile& file)
      {
        CheckPage(file, planes_[number]);
        file.ReadPage(stored);
        if (!description_.fromImageJ)
        {
          file.ApplyGreyPalette(stored);
        }
      });
  }
  else if (InputFile(path_).Read(contiguousFrom_ + number * bytes, stored, bytes) < bytes)
  {
    RefusePageCount();
  }
  if (swapsBytes_ && contiguousFrom_ != 0)
  {
    SwapBytes(stored, bytes / SizeOf(page_.type), SizeOf(page_.type));
  }
  if (unturned)
  {
    SetUpright(page_, page_.orientation, stored, target);
  }
}

void TiffStack::ReadSlice(int z, int time, std::byte* slice)
{
  const auto channels = static_cast<std::size_t>(description_.channels.count);
  const std::size_t first = z * description_.slices.pageStep + time * description_.frames.pageStep;
  const std::size_t pixelBytes = page_.samples * SizeOf(page_.type);
  const std::size_t count = channels * page_.Bytes() / SizeOf(page_.type);
  const bool isWidened = SizeOf(SampleType()) > SizeOf(page_.type);
  const Block narrow = HostBlock(isWidened ? channels * page_.Bytes() : 0);
  std::byte* stored = isWidened ? narrow.get() : slice;
  const Block spare = HostBlock(channels > 1 ? page_.Bytes() : 0);
  for (std::size_t channel = 0; channel < channels; ++channel)
  {
    ReadPage(first + channel * description_.channels.pageStep, channels > 1 ? spare.get() : stored);
    for (std::size_t at = 0; channels > 1 && at < page_.Bytes(); at += pixelBytes)
    {
      std::memcpy(stored + at * channels + channel * pixelBytes, spare.get() + at, pixelBytes);
    }
  }
  auto* words = reinterpret_cast<std::uint16_t*>(stored);
  if (isWidened)
  {
    std::call_once(tabled_,
      [&]
      {
        calibrated_.resize(std::size_t{ 1 } << 8 * SizeOf(page_.type));
        for (std::size_t i = 0; i < calibrated_.size(); ++i)
        {
          calibrated_[i] = static_cast<float>(CalibrationInForce()(static_cast<double>(i)));
        }
      });
    const auto lookUp = [&](const auto* from)
    {
      std::transform(from, from + count, reinterpret_cast<float*>(slice),
        [&](auto number) { return calibrated_[number]; });
    };
    page_.type == ScalarType::UInt8 ? lookUp(reinterpret_cast<std::uint8_t*>(stored))
                                    : lookUp(words);
  }
  else if (SampleType() != page_.type)
  {
    std::for_each(words, words + count, [](std::uint16_t& word) { word ^= 0x8000; });
  }
}

}
