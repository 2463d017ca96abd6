#include "Segmentation/Outline.h"

#include "Core/HostMemory.h"

#include <cmath>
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

struct Mean
{
  std::array<double, 3> sum{};
  int count = 0;
};

template <class T>
float MatteAt(const GrabCutImage& image, const std::uint8_t* mask,
  const std::function<bool(const Index3&)>& onBorder, const Index3& voxel)
{
  constexpr int Reach = 3;
  const Index3& size = image.volume.size;
  const int channels = std::min(image.channels, 3);
  const auto samplesAt = [&](const Index3& at)
  { return static_cast<const T*>(image.volume.data) + OffsetIn(size, at) * image.volume.stride; };
  // Voxels on the border are mixtures, and count only for a side that has no others nearby.
  Mean means[2][2];
  ForVoxels(Grown({ voxel, voxel }, { Reach, Reach, Reach }, size),
    [&](const Index3& at)
    {
      const T* samples = samplesAt(at);
      if (!image.volume.IsBlanked(OffsetIn(size, at)) &&
        std::all_of(
          samples, samples + channels, [](T v) { return std::isfinite(static_cast<double>(v)); }))
      {
        Mean& mean = means[mask[OffsetIn(size, at)]][onBorder(at) ? 1 : 0];
        std::transform(samples, samples + channels, mean.sum.begin(), mean.sum.begin(),
          [](T v, double sum) { return sum + static_cast<double>(v); });
        ++mean.count;
      }
    });
  const Mean& background = means[0][means[0][0].count > 0 ? 0 : 1];
  const Mean& object = means[1][means[1][0].count > 0 ? 0 : 1];
  double along = 0;
  double length = 0;
  for (int channel = 0; channel < channels; ++channel)
  {
    const double base = background.sum[channel] / background.count;
    const double contrast = object.sum[channel] / object.count - base;
    along += (static_cast<double>(samplesAt(voxel)[channel]) - base) * contrast;
    length += contrast * contrast;
  }
  const double share = along / length;
  return std::isfinite(share) ? static_cast<float>(std::clamp(share, 0.0, 1.0))
                              : static_cast<float>(mask[OffsetIn(size, voxel)]);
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

void ComputeAlpha(const GrabCutImage& image, const Segmentation& segmentation,
  const std::uint8_t* mask, float* alpha, const Threads& threads)
{
  const Index3& size = image.volume.size;
  threads.Generate(
    alpha, VoxelCount(size), [=](std::size_t i) { return static_cast<float>(mask[i]); });
  const Region near = Grown(segmentation.region, { 1, 1, 1 }, size);
  Mask border(VoxelCount(near.Size()));
  ForVoxels(threads, near,
    [&](const Index3& voxel)
    {
      const std::uint8_t side = mask[OffsetIn(size, voxel)];
      bool differs = false;
      ForVoxels(Grown({ voxel, voxel }, { 1, 1, 1 }, size),
        [&](const Index3& next) { differs |= mask[OffsetIn(size, next)] != side; });
      border[OffsetIn(near.Size(), Within(near, voxel))] = differs ? 1 : 0;
    });
  const std::function<bool(const Index3&)> onBorder = [&](const Index3& voxel)
  { return Contains(near, voxel) && border[OffsetIn(near.Size(), Within(near, voxel))] != 0; };
  const auto matteAt =
    DispatchScalarType(image.volume.type, [](auto zero) { return &MatteAt<decltype(zero)>; });
  ForVoxels(threads, near,
    [&](const Index3& voxel)
    {
      if (onBorder(voxel) && !image.volume.IsBlanked(OffsetIn(size, voxel)))
      {
        alpha[OffsetIn(size, voxel)] = matteAt(image, mask, onBorder, voxel);
      }
    });
}

}
