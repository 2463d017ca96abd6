#include "Mesh/MeshReport.h"

#include "Mesh/Topology.h"

#include <cmath>
#include <numeric>
#include <tuple>

namespace voxelcut
{
namespace
{

bool IsOpen(const Component& component)
{
  return (component.faults & Topology::OnBorder) != 0;
}

bool IsCavity(const Component& component)
{
  return !IsOpen(component) && component.volume < 0;
}

/// Sums differ in their last digits with the slabs, which must not decide between equal volumes.
double Rounded(double value)
{
  int exponent = 0;
  const auto fraction = static_cast<float>(std::frexp(value, &exponent));
  return std::ldexp(double{ fraction }, exponent);
}

using Parents = std::vector<std::uint32_t>;

std::vector<bool> Choose(
  const std::vector<Component>& components, const Parents& parents, const SpeckFilter& filter)
{
  std::vector<double> volumes(components.size());
  std::vector<std::uint32_t> parts;
  for (std::uint32_t i = 0; i < components.size(); ++i)
  {
    const std::uint32_t parent = parents[i];
    volumes[i] += components[i].volume;
    if (!IsCavity(components[i]) && !(filter.fillCavities && parent != Component::None))
    {
      parts.push_back(i);
    }
    else if (!filter.fillCavities && parent != Component::None)
    {
      volumes[parent] += components[i].volume;
    }
  }
  const auto size = [&](std::uint32_t i) { return Rounded(volumes[i]); };
  if (filter.keepLargest > 0 && filter.keepLargest < parts.size())
  {
    std::stable_sort(parts.begin(), parts.end(), [&](auto a, auto b) { return size(a) > size(b); });
    parts.resize(filter.keepLargest);
  }
  std::vector<bool> kept(components.size());
  for (const std::uint32_t part : parts)
  {
    kept[part] = filter.minimumVolume == 0 || size(part) >= Rounded(filter.minimumVolume);
  }
  for (std::uint32_t i = 0; i < components.size(); ++i)
  {
    // In an open surface, a cavity may have nothing to its left.
    const std::uint32_t parent = parents[i];
    kept[i] = IsCavity(components[i])
      ? !filter.fillCavities && (parent == Component::None || kept[parent])
      : kept[i];
  }
  return kept;
}

std::vector<Cavity> ListCavities(
  const std::vector<Component>& components, const Parents& parents, const Vector3& origin)
{
  std::vector<std::pair<double, Vector3>> sums(components.size());
  for (std::uint32_t i = 0; i < components.size(); ++i)
  {
    if (const std::uint32_t cavity = IsCavity(components[i]) ? i : parents[i];
        cavity != Component::None)
    {
      sums[cavity] = { sums[cavity].first - components[i].volume,
        sums[cavity].second - components[i].moment };
    }
  }
  std::vector<Cavity> cavities;
  for (std::uint32_t i = 0; i < components.size(); ++i)
  {
    if (IsCavity(components[i]))
    {
      cavities.push_back({ sums[i].first, origin + sums[i].second * (1 / sums[i].first) });
    }
  }
  std::stable_sort(cavities.begin(), cavities.end(),
    [](const Cavity& a, const Cavity& b) { return Rounded(a.volume) > Rounded(b.volume); });
  return cavities;
}

}

Parents FindParents(const std::vector<Component>& components)
{
  std::vector<std::uint32_t> order(components.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
    [&](auto a, auto b) { return components[a].leftmost < components[b].leftmost; });
  Parents parents(components.size(), Component::None);
  // Nothing lies between a surface and the one to its left, so that is its parent or its sibling.
  for (const std::uint32_t i : order)
  {
    if (const std::uint32_t left = components[i].toTheLeft;
        left != Component::None && !IsOpen(components[i]))
    {
      parents[i] = IsCavity(components[left]) != IsCavity(components[i]) ? left : parents[left];
    }
  }
  return parents;
}

void SpeckFilter::Check() const
{
  if (!(minimumVolume >= 0))
  {
    throw InvalidInput(Message("The minimum volume is ", minimumVolume, ". Give 0 or more."));
  }
}

Note SpeckFilter::WhyNothingIsLeft() const
{
  if (minimumVolume > 0)
  {
    return Note(Message("No part has a volume of ", minimumVolume, " or more."),
      { { "lower ", Setting::MinimumVolume } });
  }
  return Note("Filling the cavities leaves no surface, because the material meets the border all "
              "round.",
    { { "", Setting::CloseSurface } });
}

void Component::Include(const Component& other)
{
  triangles += other.triangles;
  area += other.area;
  meshVolume += other.meshVolume;
  volume += other.volume;
  moment = moment + other.moment;
  ratioSum += other.ratioSum;
  worstRatio = std::min(worstRatio, other.worstRatio);
  if (std::tie(other.largestArea, other.beside.x, other.beside.y, other.beside.z) >
    std::tie(largestArea, beside.x, beside.y, beside.z))
  {
    largestArea = other.largestArea;
    beside = other.beside;
    within = other.within;
  }
  faults |= other.faults;
  toTheLeft = other.leftmost < leftmost ? other.toTheLeft : toTheLeft;
  leftmost = std::min(leftmost, other.leftmost);
}

MeshReport Summarise(const std::vector<Component>& components, const Vector3& origin,
  const SpeckFilter& filter, std::vector<bool>& kept)
{
  const Parents parents = FindParents(components);
  // A cavity with nothing around it lies in material that reaches the border.
  bool enclosed = true;
  for (std::size_t i = 0; i < components.size(); ++i)
  {
    enclosed = enclosed && !IsOpen(components[i]) &&
      (components[i].faults & Topology::Misplaced) == 0 &&
      !(IsCavity(components[i]) && parents[i] == Component::None);
  }
  if ((filter.keepLargest > 0 || filter.minimumVolume > 0) && !enclosed)
  {
    throw InvalidInput(
      "The surface is open at the border, so its parts have no volume to be chosen by.",
      { { "", Setting::CloseSurface, " to drop specks" } });
  }
  kept = Choose(components, parents, filter);
  Component all;
  MeshReport report;
  for (std::size_t i = 0; i < components.size(); ++i)
  {
    all.Include(kept[i] ? components[i] : Component());
    report.components += kept[i] ? 1 : 0;
    if (kept[i] && IsCavity(components[i]))
    {
      report.interior.holes.push_back(components[i].beside);
    }
    else if (kept[i] && !IsOpen(components[i]))
    {
      std::vector<Interior::Region>& regions = report.interior.regions;
      regions.push_back({ components[i].within, static_cast<std::int64_t>(regions.size()) + 1 });
    }
  }
  report.triangles = all.triangles;
  report.area = all.area;
  report.closed = !IsOpen(all);
  report.manifold = (all.faults & Topology::NotManifold) == 0;
  report.volume = enclosed ? all.meshVolume : std::nan("");
  report.worstRatio = all.triangles > 0 ? all.worstRatio : std::nan("");
  report.meanRatio =
    all.triangles > 0 ? all.ratioSum / static_cast<double>(all.triangles) : std::nan("");
  report.cavities = ListCavities(components, parents, origin);
  return report;
}

}
