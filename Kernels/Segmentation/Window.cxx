#include "Segmentation/Window.h"

#include "Core/GreyLevels.h"
#include "Core/Grid.h"

#include <cmath>

namespace voxelcut
{
namespace
{

/// The values on a lattice over the box, with NaN for blanked ones.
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
          if (!withCorners && radiusSquared > 0.8)
          {
            return;
          }
          const std::size_t sample = OffsetIn(image.volume.size, voxel);
          for (int channel = 0; channel < std::min(image.channels, 3); ++channel)
          {
            const auto value = static_cast<double>(samples[sample * image.volume.stride + channel]);
            values.push_back(image.volume.IsBlanked(sample) ? std::nan("") : value);
          }
        });
    });
  return values;
}

std::vector<double> FiniteAndSorted(std::vector<double> values)
{
  values.erase(
    std::remove_if(values.begin(), values.end(), [](double v) { return !std::isfinite(v); }),
    values.end());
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

Window RobustRange(const std::vector<double>& sorted)
{
  const std::size_t outliers = sorted.size() / 500;
  const Window robust = { sorted[outliers], sorted[sorted.size() - 1 - outliers] };
  if (robust.low < robust.high)
  {
    return robust;
  }
  // All but flat. Whatever differs, even between the lattice's points, should show.
  const double reach = std::max(sorted.back() - robust.high, robust.low - sorted.front());
  const double margin = reach > 0 ? reach : std::max(std::abs(robust.low) * 1e-9, 1e-30);
  return { robust.low - margin, robust.high + margin };
}

Window WindowOf(const GrabCutImage& image, const Region& box, bool withCorners)
{
  const std::vector<double> all = SampleBox(image, box, withCorners);
  std::vector<double> values = FiniteAndSorted(all);
  if (!withCorners && (values.empty() || values.front() == values.back()))
  {
    return WindowOf(image, box, true);
  }
  if (values.empty())
  {
    return {};
  }
  DropFillerBelowAir(values);
  // In a CT, which has fat or air below zero, NaN and filler get the window that air would.
  constexpr double Air = -1000;
  const bool isCt = values.front() > 1.1 * Air && values.front() < -20;
  if (isCt)
  {
    values.insert(
      std::lower_bound(values.begin(), values.end(), Air), all.size() - values.size(), Air);
  }
  DropFiller(values);
  const Window window = RobustRange(values);
  // What lies in NaN or dark filler alone must stand out from it.
  const std::size_t absent =
    std::count_if(all.begin(), all.end(), [&](double value) { return !(value >= values.front()); });
  const bool hasAir = isCt && values.front() <= Air;
  return 3 * absent > all.size() && !hasAir
    ? Window{ window.low - 3 * (window.high - window.low), window.high, true }
    : Window{ window.low, window.high, isCt };
}

}

Window FindWindow(const GrabCutImage& image, const Region& box, bool heedsCorners)
{
  if (image.channels == 1 && !image.transfer.rgba.empty())
  {
    return { image.transfer.range[0], image.transfer.range[1] };
  }
  const Window middle = WindowOf(image, box, false);
  const Window all = heedsCorners ? WindowOf(image, box, true) : middle;
  return all.high - all.low > 2.5 * (middle.high - middle.low) ? all : middle;
}

}
