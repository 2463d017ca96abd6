#include "Segmentation/Islands.h"

#include <cmath>

namespace voxelcut
{
namespace
{

struct Part
{
  double voxels = 0;
  double onFaces = 0;
  double expected = 0;

  /// Whether it looks like the end of something else, which lies outside the box.
  bool ReachesIn() const
  {
    return onFaces >= 1.5 * std::cbrt(voxels * voxels) && expected < 0.3 * voxels;
  }
};

std::vector<std::uint8_t> Wanted(const Components& found, const PartFacts& facts, bool isPlain)
{
  std::vector<Part> parts(found.sizes.size());
  for (std::size_t i = 0; i < parts.size(); ++i)
  {
    parts[i] = { static_cast<double>(found.sizes[i]), static_cast<double>(facts.onFaces[i]),
      static_cast<double>(facts.expected[i]) };
  }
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

void RuleOutSeededParts(
  const Components& parts, const std::vector<PlacedSeed>& seeds, BoxEngine& engine)
{
  const std::size_t total = parts.Voxels();
  std::vector<std::uint8_t> isOut(parts.sizes.size());
  for (const PlacedSeed& seed : seeds)
  {
    if (const std::optional<std::uint32_t> part = parts.PartAt(seed.voxel))
    {
      isOut[*part] = 4 * parts.sizes[*part] < 3 * total;
    }
  }
  if (std::count(isOut.begin(), isOut.end(), 1) > 0)
  {
    engine.RuleOut(parts, std::move(isOut));
  }
}

Components WantedParts(const CodedImage& image, const Guide* guide)
{
  BoxEngine& engine = image.Engine();
  Components parts = engine.FindParts();
  const std::size_t count = parts.sizes.size();
  if (guide != nullptr && count == 1)
  {
    return parts;
  }
  std::vector<std::uint8_t> keep = guide != nullptr
    ? Wanted(parts, engine.Describe(count, image.Box(), guide->Odds(), guide->Between()),
        guide->IsPlain())
    : std::vector<std::uint8_t>(count);
  const std::vector<std::uint64_t> hinted = engine.ObjectHintsIn(count);
  std::transform(keep.begin(), keep.end(), hinted.begin(), keep.begin(), std::logical_or<>());
  parts.KeepOnly(keep);
  return parts;
}

}
