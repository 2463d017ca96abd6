#include "Segmentation/Outline.h"

#include "Core/HostMemory.h"

#include <cstring>

namespace voxelcut
{
namespace
{

/// Writes the segmentation into `target`, which covers `region`.
void Paste(const Segmentation& segmentation, const Region& region, std::uint8_t* target,
  const Threads& threads)
{
  const Index3 size = region.Size();
  const Region& from = segmentation.region;
  ForRows(threads, size,
    [&](int y, int z)
    {
      std::uint8_t* row = target + OffsetIn(size, 0, y, z);
      std::memset(row, 0, size[0]);
      const Index3 first = { from.first[0], region.first[1] + y, region.first[2] + z };
      if (Contains(from, first))
      {
        std::memcpy(row + from.first[0] - region.first[0],
          &segmentation.mask[OffsetIn(from.Size(), Within(from, first))], from.Size()[0]);
      }
    });
}

/// The binomial 1 4 6 4 1 over the rows at -2 to 2.
template <class RowAt>
void Binomial(const RowAt& rowAt, int count, std::uint16_t* __restrict sums)
{
  const auto *a = rowAt(-2), *b = rowAt(-1), *c = rowAt(0), *d = rowAt(1), *e = rowAt(2);
  for (int x = 0; x < count; ++x)
  {
    sums[x] = static_cast<std::uint16_t>(a[x] + e[x] + 4 * (b[x] + d[x]) + 6 * c[x]);
  }
}

/// The mask in `values` gives the side, and the blur only the distance from the isovalue. The least
/// distance keeps the surface off the voxels' centres.
void PlaceAroundIsovalue(const std::uint16_t* blurred, int count, std::uint8_t* __restrict values)
{
  constexpr int Half = 16 * 16 * 16 / 2;
  for (int x = 0; x < count; ++x)
  {
    const auto offset = static_cast<std::int16_t>(blurred[x] - Half);
    const auto gap = static_cast<std::int16_t>(
      std::max<std::int16_t>(offset, static_cast<std::int16_t>(-offset)) >> 4);
    const auto distance = std::min<std::int16_t>(std::max<std::int16_t>(gap, 12), 127);
    values[x] = static_cast<std::uint8_t>(values[x] != 0 ? 128 + distance : 127 - distance);
  }
}

}

void PasteMask(const Segmentation& segmentation, const Index3& volumeSize, std::uint8_t* mask,
  const Threads& threads)
{
  Paste(segmentation, AllOf(volumeSize), mask, threads);
}

SurfaceField MakeSurfaceField(
  const Segmentation& segmentation, const Index3& volumeSize, const Threads& threads)
{
  SurfaceField field = { Grown(segmentation.region, { 2, 2, 2 }, volumeSize), {} };
  const Index3 size = field.region.Size();
  const int width = size[0];
  field.values.resize(VoxelCount(size));
  Paste(segmentation, field.region, field.values.data(), threads);
  const Buffer<std::uint16_t> planes = PooledArray<std::uint16_t>(VoxelCount(size));
  const auto row = [&](auto* array, int y, int z) {
    return array + OffsetIn(size, 0, std::clamp(y, 0, size[1] - 1), std::clamp(z, 0, size[2] - 1));
  };
  ForRows(threads, size,
    [&](int y, int z)
    {
      std::vector<std::uint16_t> line(width + 4);
      Binomial([&](int step) { return row(field.values.data(), y + step, z); }, width, &line[2]);
      line[0] = line[1] = line[2];
      line[width + 3] = line[width + 2] = line[width + 1];
      Binomial([&](int step) { return &line[2 + step]; }, width, row(planes.Data(), y, z));
    });
  ForRows(threads, size,
    [&](int y, int z)
    {
      std::vector<std::uint16_t> sums(width);
      Binomial([&](int step) { return row(planes.Data(), y, z + step); }, width, sums.data());
      PlaceAroundIsovalue(sums.data(), width, row(field.values.data(), y, z));
    });
  return field;
}

}
