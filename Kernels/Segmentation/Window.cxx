#include "Segmentation/Window.h"

#include "Core/GreyLevels.h"
#include "Core/Grid.h"

#include <cmath>

namespace voxelcut
{
namespace
{

/// Finite values on a lattice over the box, sorted.
std::vector<double> SampleBox(const GrabCutImage& image, const Region& box, bool withCorners)
{
  constexpr int PerAxis = 40;
  const Index3 size = box.Size();
  std::vector<double> values;
  DispatchScalarType(image.volume.type,
    [&](auto zero)
    {
      const auto* samples = static_cast<const decltype(zero)*>(image.volume.data);
      ForEvenVoxels(size, PerAxis,
        [&](const Index3& point)
        {
          Index3 voxel{};
          double radiusSquared = 0;
          for (int axis = 0; axis < 3; ++axis)
          {
            voxel[axis] = box.first[axis] + point[axis];
            const double offset = (2.0 * point[axis] + 1 - size[axis]) / size[axis];
            radiusSquared += offset * offset;
          }
          const std::size_t sample = OffsetIn(image.volume.size, voxel);
          const std::size_t first = sample * image.volume.stride;
          const int channels = image.volume.IsBlanked(sample) ? 0 : std::min(image.channels, 3);
          for (int channel = 0; channel < channels; ++channel)
          {
            const auto value = static_cast<double>(samples[first + channel]);
            if ((withCorners || radiusSquared <= 0.8) && std::isfinite(value))
            {
              values.push_back(value);
            }
          }
        });
    });
  std::sort(values.begin(), values.end());
  return values;
}

/// Filler is one value at an end of the range, far from a spread of other values.
void DropFiller(std::vector<double>& values)
{
  for (int end = 0; end < 2 && !values.empty(); ++end)
  {
    const double extreme = values.front();
    const auto rest =
      std::find_if(values.begin(), values.end(), [&](double value) { return value != extreme; });
    const auto count = values.end() - rest;
    if (count > static_cast<std::ptrdiff_t>(values.size()) / 2)
    {
      const double near = rest[count / 100];
      const double far = values.end()[-1 - count / 100];
      const bool isSpread = rest[count / 10] != near && rest[count / 2] != far;
      if (isSpread && std::abs(near - extreme) > 0.5 * std::abs(far - near))
      {
        values.erase(values.begin(), rest);
      }
    }
    std::reverse(values.begin(), values.end());
  }
}

}

Window FindWindow(const GrabCutImage& image, const Region& box)
{
  std::vector<double> values = SampleBox(image, box, false);
  if (values.empty() || values.front() == values.back())
  {
    values = SampleBox(image, box, true);
  }
  if (values.empty())
  {
    return {};
  }
  DropFillerBelowAir(values);
  DropFiller(values);
  const std::size_t outliers = values.size() / 500;
  const Window robust = { values[outliers], values[values.size() - 1 - outliers] };
  if (robust.low < robust.high)
  {
    return robust;
  }
  // All but flat. Whatever differs, even between the lattice's points, should show.
  const double reach = std::max(values.back() - robust.high, robust.low - values.front());
  const double margin = reach > 0 ? reach : std::max(std::abs(robust.low) * 1e-9, 1e-30);
  return { robust.low - margin, robust.high + margin };
}

}
