// Finds the planes of the caps from a sample of their faces, so that nothing bulges past them.
#pragma once

#include "Mesh/Simplify/Surface.h"

#include <algorithm>

namespace voxelcut::simplify
{
inline namespace VOXELCUT_PER_COMPILER
{

struct CapSample
{
  Vector3 area;
  Vector3 corner;
  Vector3 elsewhere; ///< Some point of the mesh.
};

/// The commonest planes, facing away from the mesh.
inline void FitCaps(const std::vector<CapSample>& samples, Surface& surface)
{
  const auto unit = [](const Vector3& v) { return v * (1 / std::sqrt(Dot(v, v))); };
  const double width = Frame::Width / surface.frame.scale;
  Vector3 middle{};
  std::vector<CapSample> planes;
  for (const CapSample& sample : samples)
  {
    middle = middle + sample.elsewhere * (1 / static_cast<double>(samples.size()));
    const auto same = std::find_if(planes.begin(), planes.end(),
      [&](const CapSample& plane)
      {
        return Dot(unit(plane.area), unit(sample.area)) > 0.9999 &&
          std::abs(Dot(unit(plane.area), sample.corner - plane.corner)) < 1e-3 * width;
      });
    if (same != planes.end())
    {
      same->area = same->area + sample.area;
    }
    else if (Dot(sample.area, sample.area) > 0)
    {
      planes.push_back(sample);
    }
  }
  std::stable_sort(planes.begin(), planes.end(),
    [](const CapSample& a, const CapSample& b)
    { return Dot(a.area, a.area) > Dot(b.area, b.area); });
  surface.capCount = std::min(static_cast<int>(planes.size()), Surface::MostCaps);
  for (int i = 0; i < surface.capCount; ++i)
  {
    const CapSample& plane = planes[i];
    const Vector3 normal = unit(plane.area) * (Dot(plane.area, middle - plane.corner) > 0 ? -1 : 1);
    surface.caps[i] = { normal, Dot(normal, plane.corner) };
  }
}

/// `faces` are those in caps.
template <class Executor>
void FindCaps(Executor& executor, const List& faces, std::uint32_t pointCount, Surface& found)
{
  const std::size_t count = faces.count > 0 ? 1024 : 0;
  const Buffer<CapSample> buffer = executor.template Scratch<CapSample>(count + 1);
  CapSample* sampled = buffer.Data();
  const Surface surface = found;
  executor.ForEach(count,
    [=] VOXELCUT_LAMBDA(std::size_t i)
    {
      const Face& face = surface.faces[faces.items[i * faces.count / count]];
      const auto at = [&](int corner) { return surface.points[face.points[corner]].position; };
      const double scale = surface.frame.scale;
      sampled[i] = { Cross((at(1) - at(0)) * scale, (at(2) - at(0)) * scale), at(0),
        surface.points[i * pointCount / count].position };
    });
  std::vector<CapSample> samples(count);
  executor.Read(sampled, count, samples.data());
  FitCaps(samples, found);
}

}
}
