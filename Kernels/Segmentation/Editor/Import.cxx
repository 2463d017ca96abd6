#include "Segmentation/Editor/Import.h"

#include "Core/JobScope.h"
#include "Core/LabelJudge.h"
#include "Formats/Text.h"
#include "Segmentation/Editor/Tools.h"

namespace voxelcut::editing
{
namespace
{

/// Voxel v of the labels is the scan's voxel first + v[0] * steps[0] + v[1] * steps[1] + ...
struct Alignment
{
  Index3 first;
  std::array<Index3, 3> steps;

  Index3 Of(const Index3& voxel) const
  {
    const auto at = [&](std::size_t axis)
    {
      return first[axis] + voxel[0] * steps[0][axis] + voxel[1] * steps[1][axis] +
        voxel[2] * steps[2][axis];
    };
    return { at(0), at(1), at(2) };
  }
};

Alignment Align(const GivenLabels& given, const ObjectMap& map)
{
  const bool hasNoPlace = given.geometry == Geometry() && given.volume.size == map.Scan().size;
  const Geometry& geometry = hasNoPlace ? map.Place() : given.geometry;
  const WorldMap theirs = MakeWorldMap(geometry);
  const WorldMap ours = MakeWorldMap(map.Place());
  const auto place = [&](const Index3& voxel)
  {
    return ours.SampleIndex(theirs.Position(
      theirs.firstIndex + Vector3{ 1.0 * voxel[0], 1.0 * voxel[1], 1.0 * voxel[2] }));
  };
  const auto rounded = [](const Vector3& v, double most)
  {
    const auto one = [=](double index)
    { return static_cast<int>(std::lround(std::clamp(index, -most, most))); };
    return Index3{ one(v.x), one(v.y), one(v.z) };
  };
  const auto step = [&](const Index3& voxel) { return rounded(place(voxel) - place({}), 1); };
  const Alignment found = { rounded(place({}), Far / 2.0),
    { step({ 1, 0, 0 }), step({ 0, 1, 0 }), step({ 0, 0, 1 }) } };
  bool fits = std::abs(VoxelVolume(geometry) / VoxelVolume(map.Place()) - 1) < 0.1;
  ForVoxels(AllOf({ 2, 2, 2 }),
    [&](const Index3& corner)
    {
      const Index3& size = given.volume.size;
      const Index3 voxel = { corner[0] * (size[0] - 1), corner[1] * (size[1] - 1),
        corner[2] * (size[2] - 1) };
      const auto [x, y, z] = found.Of(voxel);
      const Vector3 gap = place(voxel) - Vector3{ 1.0 * x, 1.0 * y, 1.0 * z };
      fits = fits && Dot(gap, gap) < 0.01;
    });
  if (!fits)
  {
    throw InvalidInput(
      "The label map's voxels do not lie on the scan's. Check that it belongs to this "
      "scan, or resample it to the scan's grid by nearest neighbours.");
  }
  return found;
}

}

void Import(const GivenLabels& given, ObjectMap& map)
{
  const Volume& volume = given.volume;
  if (volume.stride > 1)
  {
    throw InvalidInput(
      "The label map has several layers or components, and objects cannot overlap. "
      "Save it with one.");
  }
  LabelJudge judge(volume.SampleCount());
  judge.Include(volume);
  if (judge.IsSurelyGrey())
  {
    throw InvalidInput("What was given as the label map is a grey scan. Give its segmentation.");
  }
  const Alignment alignment = Align(given, map);
  for (const auto& [value, entry] : given.table)
  {
    if (value != 0)
    {
      const ObjectLabel label = CheckedLabel(static_cast<double>(value));
      map.objects[label].entry = entry;
      map.Obtain(label);
    }
  }
  const auto take = [&](const Index3& voxel, double value)
  {
    const Index3 target = alignment.Of(voxel);
    const ObjectLabel label = CheckedLabel(value);
    if (!Contains(AllOf(map.Scan().size), target))
    {
      throw InvalidInput(Message("Label ", label,
        " reaches beyond the scan, and would lose voxels. "
        "Give the whole scan that it was drawn on."));
    }
    map.objects.count(label) == 0 ? void(map.Obtain(label)) : void();
    map.AddRun(target, 1, label);
  };
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      std::size_t i = 0;
      ForVoxels(AllOf(volume.size),
        [&](const Index3& voxel)
        {
          JobScope::PulseAt(i);
          const auto value =
            static_cast<double>(static_cast<const decltype(zero)*>(volume.data)[i]);
          if (std::abs(value) > 0 && !volume.IsBlanked(i))
          {
            take(voxel, value);
          }
          ++i;
        });
    });
}

ObjectLabel PutMask(
  ObjectMap& map, std::optional<double> wanted, const std::optional<std::string>& name)
{
  const ObjectLabel label =
    CheckedLabel(wanted.value_or(map.objects.empty() ? 1 : map.objects.rbegin()->first + 1));
  Object& object = map.Obtain(label);
  object.entry.name = name ? Printable(*name) : object.entry.name;
  map.Remove(map.VoxelsOf(label, object.reach), label);
  map.Add(InRange(map, AllOf(map.Scan().size), { 0.5, HUGE_VAL }), label, false);
  return label;
}

}
