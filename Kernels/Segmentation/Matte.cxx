#include "Segmentation/Matte.h"

#include <cmath>

namespace voxelcut
{
namespace
{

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
