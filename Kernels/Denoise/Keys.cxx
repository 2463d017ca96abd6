#include "Denoise/Keys.h"

namespace voxelcut
{
namespace
{

/// Strides of 1 get a loop of their own, which the compiler can vectorise.
template <class From, class To, class Convert>
void ConvertRow(const From* __restrict from, std::size_t fromStride, To* __restrict to,
  std::size_t toStride, std::size_t count, const Convert& convert)
{
  if (fromStride == 1 && toStride == 1)
  {
    std::transform(from, from + count, to, convert);
    return;
  }
  for (std::size_t i = 0; i < count; ++i)
  {
    to[i * toStride] = convert(from[i * fromStride]);
  }
}

}

void MedianJob::ReadKeys(const Region& part, std::size_t begin, std::size_t end, void* keys) const
{
  const Index3 size = PaddedSize(part);
  const Region stored = Grown(part, reach, volume.size);
  const int before = stored.first[0] - (part.first[0] - reach[0]);
  const int count = stored.Size()[0];
  const auto nearest = [&](int axis, std::size_t padded)
  {
    return std::clamp(
      part.first[axis] - reach[axis] + static_cast<int>(padded), 0, volume.size[axis] - 1);
  };
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      auto* row = static_cast<typename Keys<T>::Key*>(keys);
      for (std::size_t i = begin; i < end; ++i, row += size[0])
      {
        const std::size_t first =
          OffsetIn(volume.size, stored.first[0], nearest(1, i % size[1]), nearest(2, i / size[1]));
        ConvertRow(static_cast<const T*>(volume.data) + first * volume.stride, volume.stride,
          row + before, 1, count, [](T sample) { return Keys<T>::FromSample(sample); });
        std::fill_n(row, before, row[before]);
        std::fill(row + before + count, row + size[0], row[before + count - 1]);
      }
    });
}

void MedianJob::WriteMedians(
  const Region& part, std::size_t begin, std::size_t end, const void* keys) const
{
  const Index3 size = part.Size();
  const Index3 corner = Within(region, part.first);
  const bool report = ranges != nullptr && outputStride == 1;
  Ranges written(volume.type, 1);
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      const auto* row = static_cast<const typename Keys<T>::Key*>(keys);
      for (std::size_t i = begin; i < end; ++i, row += size[0])
      {
        const std::size_t first = OffsetIn(region.Size(), corner[0],
          corner[1] + static_cast<int>(i % size[1]), corner[2] + static_cast<int>(i / size[1]));
        ConvertRow(row, 1, static_cast<T*>(output) + first * outputStride, outputStride, size[0],
          [](auto key) { return Keys<T>::ToSample(key); });
        written.Include(static_cast<T*>(output) + first, report ? size[0] : 0);
      }
    });
  if (report)
  {
    ranges->Include(written);
  }
}

}
