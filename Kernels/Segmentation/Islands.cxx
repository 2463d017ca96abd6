#include "Segmentation/Islands.h"

#include <cmath>
#include <numeric>

namespace voxelcut
{
namespace
{

struct Part
{
  double voxels = 0;
  double onFaces = 0;  ///< Of the box. The volume's own border does not count.
  double expected = 0; ///< By the network.

  /// Whether it looks like the end of something else, which lies outside the box.
  bool ReachesIn() const
  {
    return onFaces >= 1.5 * std::cbrt(voxels * voxels) && expected < 0.3 * voxels;
  }
};

std::vector<Part> Describe(const CodedBox& box, const Components& components, const Guide& guide)
{
  std::vector<Part> parts(components.sizes.size());
  const auto faces = [&](int axis, const Region& run)
  {
    return (run.first[axis] == 0 && !box.open[axis][0] ? 1 : 0) +
      (run.last[axis] + 1 == box.size[axis] && !box.open[axis][1] ? 1 : 0);
  };
  ForVoxels(AllOf({ 1, box.size[1], box.size[2] }),
    [&](const Index3& first)
    {
      const std::size_t row = OffsetIn({ 1, box.size[1], box.size[2] }, first);
      for (std::size_t i = components.rowStarts[row]; i < components.rowStarts[row + 1]; ++i)
      {
        const auto [begin, end, number] = components.runs[i];
        const auto at = [&](std::size_t voxel) -> Index3 {
          return { static_cast<int>(voxel - row * box.size[0]), first[1], first[2] };
        };
        const Region run = { at(begin), at(end - 1) };
        const double length = run.Size()[0];
        Part& part = parts[number];
        part.voxels += length;
        part.onFaces += faces(0, run) + length * (faces(1, run) + faces(2, run));
        part.expected += guide.OddsAt(at((begin + end) / 2)) > 0 ? length : 0;
      }
    });
  return parts;
}

bool HasObjectHint(const Mask& hints, std::size_t begin, std::size_t end)
{
  return !hints.empty() &&
    std::memchr(&hints[begin], static_cast<int>(Hint::Object), end - begin) != nullptr;
}

std::vector<std::uint8_t> Wanted(const std::vector<Part>& parts, bool isPlain)
{
  double largest = 0;
  double totals[2] = {}; // By whether they reach in.
  for (const Part& part : parts)
  {
    largest = std::max(largest, part.voxels);
    totals[part.ReachesIn() ? 1 : 0] += part.voxels;
  }
  // On a plain ground, even a small part is no accident.
  constexpr double Speck = 8;
  const double least = std::min(0.05 * largest, isPlain ? Speck : HUGE_VAL);
  // If much reaches in, the box was more likely drawn through the object.
  const bool isCut = totals[1] > 0.2 * totals[0];
  std::vector<std::uint8_t> keep(parts.size());
  std::transform(parts.begin(), parts.end(), keep.begin(),
    [&](const Part& part) { return part.voxels >= least && (isCut || !part.ReachesIn()); });
  return keep;
}

}

std::size_t VoxelsOf(const Components& parts)
{
  return std::accumulate(parts.sizes.begin(), parts.sizes.end(), std::size_t{});
}

void RuleOutSeededParts(
  const Index3& size, const Components& parts, const std::vector<PlacedSeed>& seeds, Mask& hints)
{
  const std::size_t total = VoxelsOf(parts);
  std::vector<std::uint8_t> isOut(parts.sizes.size());
  for (const PlacedSeed& seed : seeds)
  {
    const std::size_t voxel = OffsetIn(size, seed.voxel);
    const auto run = std::partition_point(
      parts.runs.begin(), parts.runs.end(), [=](const auto& next) { return next.end <= voxel; });
    if (run != parts.runs.end() && run->begin <= voxel && parts.sizes[run->part] > 0)
    {
      isOut[run->part] = 4 * parts.sizes[run->part] < 3 * total;
    }
  }
  if (std::count(isOut.begin(), isOut.end(), 1) == 0)
  {
    return;
  }
  for (const auto& [begin, end, part] : parts.runs)
  {
    isOut[part] = isOut[part] != 0 && !HasObjectHint(hints, begin, end);
  }
  for (const auto& [begin, end, part] : parts.runs)
  {
    std::fill_n(&hints[begin], isOut[part] != 0 ? end - begin : 0, 0);
  }
}

Components DropIslands(
  const CodedBox& box, const Mask& hints, const Guide* guide, const Threads& threads, Mask& mask)
{
  Components parts(mask, box.size, threads);
  if (guide != nullptr && parts.sizes.size() == 1)
  {
    return parts;
  }
  std::vector<std::uint8_t> keep = guide != nullptr
    ? Wanted(Describe(box, parts, *guide), guide->IsPlain())
    : std::vector<std::uint8_t>(parts.sizes.size());
  for (const auto& [begin, end, part] : parts.runs)
  {
    keep[part] = keep[part] != 0 || HasObjectHint(hints, begin, end);
  }
  parts.ClearOthers(keep, mask);
  std::transform(
    keep.begin(), keep.end(), parts.sizes.begin(), parts.sizes.begin(), std::multiplies<>());
  return parts;
}

}
