#include "Segmentation/Hints.h"

#include "Core/JobScope.h"

#include <cmath>

namespace voxelcut
{
namespace
{

std::string Quote(const Region& region, const GrabCutImage& image)
{
  std::string text;
  for (const int place : { 0, 1, 2 })
  {
    const int axis = image.names == AxisNames::OfArray ? 2 - place : place;
    const auto shift = static_cast<std::int64_t>(std::floor(image.geometry.firstIndex[axis]));
    text +=
      Message(place == 0 ? "" : " ", region.first[axis] + shift, " ", region.last[axis] + shift);
  }
  return text;
}

std::string AxisName(int axis, const GrabCutImage& image)
{
  return image.names == AxisNames::OfArray ? Message("axis ", 2 - axis) : Message("xyz"[axis]);
}

InvalidInput SeedIsOutside(std::size_t number, const Seed& seed, const GrabCutImage& image)
{
  auto [first, second, third] = seed.position;
  if (seed.isIndex && image.names == AxisNames::OfArray)
  {
    std::swap(first, third);
  }
  return InvalidInput(Message("Seed ", number, " at (", first, ", ", second, ", ", third,
    ") lies outside the volume. ",
    seed.isIndex ? "Give its indices in the order of the array's axes."
                 : "Give its position in world coordinates, on the volume."));
}

void Include(std::optional<Region>& bounds, const Region& part)
{
  bounds = Joined(bounds.value_or(part), part);
}

/// Calls visit(voxel, hint) for each voxel of the region.
template <class Visit>
void ForTrimap(const Volume& trimap, const Region& region, const Visit& visit)
{
  DispatchScalarType(trimap.type,
    [&](auto zero)
    {
      const auto* values = static_cast<const decltype(zero)*>(trimap.data);
      ForVoxels(region,
        [&](const Index3& voxel)
        {
          JobScope::PulseAt(OffsetIn(trimap.size, voxel));
          const auto value = trimap.IsBlanked(OffsetIn(trimap.size, voxel))
            ? zero
            : values[OffsetIn(trimap.size, voxel) * trimap.stride];
          if (value != 0 && value != 1 && value != 2)
          {
            throw InvalidInput(Message("The trimap holds the value ", +value,
              ". Use 0 for background, 1 for object and 2 for unknown."));
          }
          visit(voxel, static_cast<Hint>(static_cast<int>(value)));
        });
    });
}

Region ClippedBox(const Region& box, const GrabCutImage& image)
{
  const Region clipped = Grown(box, {}, image.volume.size);
  for (int axis = 0; axis < 3; ++axis)
  {
    if (box.first[axis] > box.last[axis])
    {
      throw InvalidInput(Message("The box (", Quote(box, image), ") is empty along ",
        AxisName(axis, image), ". Give each axis its low end first."));
    }
    if (clipped.first[axis] > clipped.last[axis])
    {
      throw InvalidInput(Message("The box (", Quote(box, image), ") lies outside the volume (",
        Quote(AllOf(image.volume.size), image), ") along ", AxisName(axis, image),
        ". Move it onto the object."));
    }
  }
  return clipped;
}

void RuleOutBlanks(const Volume& volume, const Region& region, Mask& hints, const Threads& threads)
{
  if (volume.blanks == nullptr)
  {
    return;
  }
  hints.resize(VoxelCount(region.Size()), UnknownHint);
  ForVoxels(threads, region,
    [&](const Index3& voxel)
    {
      if (volume.IsBlanked(OffsetIn(volume.size, voxel)))
      {
        hints[OffsetIn(region.Size(), Within(region, voxel))] = BlankedHint;
      }
    });
}

}

std::vector<PlacedSeed> PlaceSeeds(const GrabCutImage& image, const std::vector<Seed>& seeds)
{
  const WorldMap map = MakeWorldMap(image.geometry);
  const Matrix3 toIndex = map.ToIndex();
  std::vector<PlacedSeed> placed;
  for (const Seed& seed : seeds)
  {
    const auto [x, y, z] = seed.position;
    if (!(seed.radius >= 0) || !std::isfinite(seed.radius))
    {
      throw InvalidInput(
        Message("Seed ", placed.size(), " has the radius ", seed.radius, ". Give 0 or more."));
    }
    const Vector3 centre = seed.isIndex ? Vector3{ x, y, z } : map.SampleIndex({ x, y, z });
    const double indices[3] = { centre.x, centre.y, centre.z };
    PlacedSeed& next = placed.emplace_back(
      PlacedSeed{ seed.object ? Hint::Object : Hint::Background, {}, {}, centre, seed.radius });
    for (int axis = 0; axis < 3; ++axis)
    {
      const double last = image.volume.size[axis] - 1;
      if (!(indices[axis] >= -0.5 && indices[axis] <= last + 0.5))
      {
        throw SeedIsOutside(placed.size() - 1, seed, image);
      }
      const Vector3& row = toIndex.rows[axis];
      const double reach = seed.radius * std::hypot(row.x, row.y, row.z);
      const auto inVolume = [&](double index)
      { return static_cast<int>(std::clamp(index, 0.0, last)); };
      next.voxel[axis] = inVolume(std::round(indices[axis]));
      next.bounds.first[axis] =
        std::min(next.voxel[axis], inVolume(std::ceil(indices[axis] - reach - 1e-6)));
      next.bounds.last[axis] =
        std::max(next.voxel[axis], inVolume(std::floor(indices[axis] + reach + 1e-6)));
    }
  }
  return placed;
}

Region ChooseRegion(
  const GrabCutImage& image, const GrabCutRequest& request, const std::vector<PlacedSeed>& seeds)
{
  const Index3& size = image.volume.size;
  std::optional<Region> region;
  if (request.box)
  {
    region = ClippedBox(*request.box, image);
  }
  std::optional<Region> trimapObject;
  if (request.trimap)
  {
    ForTrimap(*request.trimap, AllOf(size),
      [&](const Index3& voxel, Hint hint)
      {
        if (hint == Hint::Object)
        {
          Include(trimapObject, { voxel, voxel });
        }
        if (hint != Hint::Background && !request.box)
        {
          Include(region, { voxel, voxel });
        }
      });
  }
  const bool hasObjectSeed = std::any_of(
    seeds.begin(), seeds.end(), [](const PlacedSeed& seed) { return seed.hint == Hint::Object; });
  if (!request.box && !request.trimap && !hasObjectSeed)
  {
    throw InvalidInput("Nothing says where the object is.",
      { { "give ", Setting::BoxExtent }, { "", Setting::Seeds }, { "", Setting::Trimap } });
  }

  const Region drawn = region.value_or(AllOf(size));
  region = drawn;
  const auto growAround = [&](const Index3& inner, const Region& bounds)
  {
    // Room to end in is added only on the sides where the object is said to leave the box.
    Region grown = bounds;
    for (int axis = 0; axis < 3; ++axis)
    {
      const int room = 1 + drawn.Size()[axis] / 10;
      grown.first[axis] -= inner[axis] < drawn.first[axis] ? room : 0;
      grown.last[axis] += inner[axis] > drawn.last[axis] ? room : 0;
    }
    Include(region, Grown(grown, {}, size));
  };
  for (const PlacedSeed& seed : seeds)
  {
    if (seed.hint == Hint::Object && !Contains(drawn, seed.voxel))
    {
      growAround(seed.voxel, seed.bounds);
    }
  }
  if (trimapObject)
  {
    growAround(trimapObject->first, *trimapObject);
    growAround(trimapObject->last, *trimapObject);
  }
  return region.value_or(drawn);
}

void AddOverhangs(const GrabCutImage& image, const std::vector<PlacedSeed>& seeds,
  const Threads& threads, Segmentation& result)
{
  Region region = result.region;
  for (const PlacedSeed& seed : seeds)
  {
    region = seed.hint == Hint::Object ? Joined(region, seed.bounds) : region;
  }
  if (region == result.region)
  {
    return;
  }
  // The cut has obeyed the seeds, so stamping them changes only what lies beyond it.
  Mask mask(VoxelCount(region.Size()));
  result.parts.Paint(Within(result.region, region), mask.data(), threads);
  RuleOutBlanks(image.volume, region, mask, threads);
  const Stamp stamp = Stamp::Of(image, seeds, region);
  ForRows(threads, region.Size(), [&](int y, int z) { stamp.OnRow(y, z, mask.data()); });
  result.region = region;
  result.parts = Components::Of(mask, region.Size(), threads.Count());
}

Mask FixedHints(const GrabCutImage& image, const GrabCutRequest& request, const Region& region,
  const Threads& threads)
{
  Mask hints;
  if (request.trimap)
  {
    hints.reserve(VoxelCount(region.Size()));
    ForTrimap(*request.trimap, region,
      [&](const Index3&, Hint hint) { hints.push_back(static_cast<std::uint8_t>(hint)); });
  }
  RuleOutBlanks(image.volume, region, hints, threads);
  return hints;
}

}
