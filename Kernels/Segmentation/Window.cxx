#include "Segmentation/Window.h"

#include "Core/GreyLevels.h"
#include "Core/Grid.h"

#include <cmath>

namespace voxelcut
{
namespace
{

/// The values on a lattice over the box, with NaN for blanked ones.
std::vector<double> SampleBox(
  const GrabCutImage& image, const Region& box, bool withCorners, const Threads& threads)
{
  constexpr int PerAxis = 40;
  const Index3 size = box.Size();
  std::array<std::vector<double>, PerAxis> planes;
  const auto sample = [&](const auto* samples, const Index3& point, std::vector<double>& values)
  {
    Index3 voxel{};
    double radiusSquared = 0;
    for (int axis = 0; axis < 3; ++axis)
    {
      voxel[axis] = box.first[axis] + point[axis];
      const double offset = (2.0 * point[axis] + 1 - size[axis]) / size[axis];
      radiusSquared += offset * offset;
    }
    const std::size_t at = OffsetIn(image.volume.size, voxel);
    const int channels = withCorners || radiusSquared <= 0.8 ? std::min(image.channels, 3) : 0;
    for (int channel = 0; channel < channels; ++channel)
    {
      const auto value = static_cast<double>(samples[at * image.volume.stride + channel]);
      values.push_back(image.volume.IsBlanked(at) ? std::nan("") : value);
    }
  };
  ForEvenPlanes(threads, size, PerAxis,
    [&](std::size_t plane, const auto& forVoxels)
    {
      std::vector<double> values;
      DispatchScalarType(image.volume.type,
        [&](auto zero)
        {
          const auto* samples = static_cast<const decltype(zero)*>(image.volume.data);
          forVoxels([&](const Index3& point) { sample(samples, point, values); });
        });
      planes[plane] = std::move(values);
    });
  std::vector<double> all;
  for (const std::vector<double>& values : planes)
  {
    all.insert(all.end(), values.begin(), values.end());
  }
  return all;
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

Window WindowOf(
  const GrabCutImage& image, const Region& box, bool withCorners, const Threads& threads)
{
  const std::vector<double> all = SampleBox(image, box, withCorners, threads);
  std::vector<double> values = FiniteAndSorted(all, threads);
  if (!withCorners && (values.empty() || values.front() == values.back()))
  {
    return WindowOf(image, box, true, threads);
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

Window FindWindow(
  const GrabCutImage& image, const Region& box, bool heedsCorners, const Threads& threads)
{
  if (image.channels == 1 && !image.transfer.rgba.empty())
  {
    return { image.transfer.range[0], image.transfer.range[1] };
  }
  std::array<Window, 2> windows;
  threads.ForEach(heedsCorners ? 2 : 1, 1,
    [&](std::size_t i) { windows[i] = WindowOf(image, box, i == 1, threads); });
  const Window& middle = windows[0];
  const Window& all = windows[heedsCorners ? 1 : 0];
  return all.high - all.low > 2.5 * (middle.high - middle.low) ? all : middle;
}

}
