#include "Segmentation/Editor/Cuts.h"

#include "Segmentation/Editor/Tools.h"

#include <numeric>

namespace voxelcut::editing
{
namespace
{

/// Older strokes have left their mark in the voxels, and would only slow the cut down.
constexpr std::size_t MostCorrections = 16;

std::vector<Seed> SeedsOf(const ObjectMap& map, const std::vector<Correction>& corrections)
{
  const std::array<double, 3> steps = VoxelSteps(map.Place());
  const double finest = *std::min_element(steps.begin(), steps.end());
  std::vector<Seed> seeds;
  for (const auto& [includes, stroke] : corrections)
  {
    const double apart = std::max(1.0, stroke.radius / finest / 2);
    const std::size_t before = seeds.size();
    for (const std::array<double, 3>& point : Along(stroke, 0.5, map.Scan().size))
    {
      const auto way = [&](std::size_t axis) { return point[axis] - seeds.back().position[axis]; };
      if (seeds.size() == before || std::hypot(way(0), way(1), way(2)) >= apart)
      {
        seeds.push_back({ includes, point, stroke.radius, true });
      }
    }
  }
  return seeds;
}

/// Whether an edge or a corner of the former box was moved, or much the same box drawn again.
bool IsAdjusted(const Region& former, const Region& box)
{
  const Region shared = Shared(former, box);
  if (IsEmpty(shared))
  {
    return false;
  }
  const std::array<int, 6> ends = ToExtent(box);
  const int sameEnds = std::inner_product(
    ends.begin(), ends.end(), ToExtent(former).begin(), 0, std::plus(), std::equal_to());
  return sameEnds >= 4 || 3 * VoxelCount(shared.Size()) >= VoxelCount(Joined(former, box).Size());
}

/// For an object that has none: around its voxels, or else well around its first stroke.
Region FirstBox(const ObjectMap& map, ObjectLabel label, const Region& stroke)
{
  const Region bounds = map.BoundsOf(label);
  const Region core = IsEmpty(bounds) ? stroke : bounds;
  const std::array<double, 3> steps = VoxelSteps(map.Place());
  const auto length = [&](std::size_t axis) { return core.Size()[axis] * steps[axis]; };
  Index3 margins{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double longest = std::max({ length(0), length(1), length(2) });
    const double margin = IsEmpty(bounds) ? longest - length(axis) / 2 : length(axis) / 10;
    margins[axis] = static_cast<int>(std::min<double>(2 + margin / steps[axis], Far));
  }
  return Grown(core, margins, map.Scan().size);
}

/// Of a cut, leaves the free voxels that it takes, or else the object's that it drops.
void KeepChanges(Patch& cut, const ObjectMap& map, ObjectLabel label, bool includes)
{
  const ObjectLabel loser = includes ? 0 : label;
  const int width = cut.region.Size()[0];
  ForRowStarts(Threads(), cut.region,
    [&](const Index3& first)
    {
      std::uint8_t* row = &cut.At(first);
      std::transform(row, row + width, map.Labels() + OffsetIn(map.Scan().size, first), row,
        [=](std::uint8_t isFound, ObjectLabel owner)
        { return owner == loser && (isFound != 0) == includes; });
    });
}

/// A touch at an object's edge can make a cut drop half of it. So a stroke that removes voxels
/// reaches only as far as a share of its own length within the object.
void KeepNear(
  Patch& change, const ObjectMap& map, ObjectLabel label, const Stroke& stroke, const Patch& under)
{
  constexpr double Share = 0.4;
  Region hit = Nothing;
  ForVoxels(under.region,
    [&](const Index3& voxel)
    {
      const bool isHit =
        under.Has(voxel) && map.Labels()[OffsetIn(map.Scan().size, voxel)] == label;
      hit = isHit ? Around(hit, { voxel, voxel }) : hit;
    });
  const auto [x, y, z] = VoxelSteps(map.Place());
  const double length = std::hypot(x * hit.Size()[0], y * hit.Size()[1], z * hit.Size()[2]);
  const double reach = stroke.radius + Share * length;
  const std::vector<Seed> centres = SeedsOf(map, { { false, { stroke.points, reach } } });
  const Matrix3 toWorld = MakeWorldMap(map.Place()).toWorld;
  ForVoxels(Threads(), change.region,
    [&](const Index3& voxel)
    {
      const auto reaches = [&](const Seed& seed)
      {
        const Vector3 way = toWorld *
          Vector3{ voxel[0] - seed.position[0], voxel[1] - seed.position[1],
            voxel[2] - seed.position[2] };
        return Dot(way, way) <= reach * reach;
      };
      std::uint8_t& changes = change.At(voxel);
      changes = changes != 0 && std::any_of(centres.begin(), centres.end(), reaches) ? 1 : 0;
    });
}

}

Patch Cutter::Cut(const ObjectMap& map, const Object& object, const Progress& progress)
{
  const Segmentation cut = cutter_.Segment({ map.Scan(), 1, map.Place(), {} },
    { GrabCutModel::Guided, 1, object.box, SeedsOf(map, object.corrections), std::nullopt },
    progress);
  report.Include(cutter_.Report());
  return { cut.region, cut.parts.Painted() };
}

void Cutter::CutBox(ObjectMap& map, ObjectLabel label, const Region& box, const Progress& progress)
{
  Object& object = map.objects.at(label);
  const bool replaces = IsAdjusted(object.box, box);
  Object next = { {}, true, false, box };
  const auto staysInside = [&](const Correction& correction)
  { return !correction.includes || Holds(box, UnderStroke(map, correction.stroke).region); };
  if (replaces)
  {
    std::copy_if(object.corrections.begin(), object.corrections.end(),
      std::back_inserter(next.corrections), staysInside);
  }
  const Patch found = Cut(map, next, progress);
  const Patch former = map.VoxelsOf(label, replaces ? object.box : Nothing);
  map.Remove(former, label);
  map.Add(found, label, false);
  object.box = found.region;
  object.corrections = std::move(next.corrections);
}

void Cutter::Correct(
  ObjectMap& map, ObjectLabel label, const Correction& correction, const Progress& progress)
{
  Object& object = map.objects.at(label);
  const Patch stroke = UnderStroke(map, correction.stroke);
  if (IsEmpty(stroke.region) || (!correction.includes && object.voxels == 0))
  {
    return;
  }
  Object next = { {}, true, false, object.box, object.corrections };
  next.box = IsEmpty(next.box) ? FirstBox(map, label, stroke.region) : next.box;
  next.corrections.push_back(correction);
  if (next.corrections.size() > MostCorrections)
  {
    next.corrections.erase(next.corrections.begin());
  }
  Patch change = Cut(map, next, progress);
  KeepChanges(change, map, label, correction.includes);
  correction.includes ? void() : KeepNear(change, map, label, correction.stroke, stroke);
  KeepTouched(change, stroke);
  for (const Patch* patch : { &std::as_const(change), &stroke })
  {
    correction.includes ? map.Add(*patch, label, true) : map.Remove(*patch, label);
  }
  object.box = change.region;
  object.corrections = std::move(next.corrections);
}

}
