#include "Segmentation/Editor/ObjectMap.h"

#include "Core/JobScope.h"
#include "Core/Machine.h"
#include "LabelSurfaces/Palette.h"

#include <cstdlib>

namespace voxelcut::editing
{

Patch Patch::Over(const Region& region)
{
  return IsEmpty(region) ? Patch() : Patch{ region, Mask(VoxelCount(region.Size()), 0) };
}

ObjectMap::ObjectMap(const Volume& scan, const Geometry& geometry)
  : scan_(scan)
  , geometry_(geometry)
  , labels_(nullptr, std::free)
{
  const std::size_t bytes = scan.SampleCount() * sizeof(ObjectLabel);
  // The system's zero pages cost nothing until an object lies on them.
  labels_.reset(
    static_cast<ObjectLabel*>(bytes <= UsableMemoryBytes() ? std::calloc(bytes, 1) : nullptr));
  if (!labels_)
  {
    throw OutOfMemory(Message("The label map needs ", Mebibytes(bytes),
      " MiB, which this process cannot have. Crop or subsample the scan."));
  }
}

Object& ObjectMap::Obtain(ObjectLabel label)
{
  Object& object = objects[label];
  object.entry.name = object.entry.name.empty() ? Message("Object ", label) : object.entry.name;
  object.entry.colour = object.entry.colour.value_or(ColourOfLabel(label));
  return object;
}

void ObjectMap::MoveRun(const Index3& first, int count, Move& move)
{
  const std::size_t start = OffsetIn(scan_.size, first);
  double sum = 0;
  std::uint64_t finite = 0;
  DispatchScalarType(scan_.type,
    [&](auto zero)
    {
      const auto* samples = static_cast<const decltype(zero)*>(scan_.data);
      for (std::size_t i = start; i < start + count; ++i)
      {
        const auto grey = static_cast<double>(samples[i * scan_.stride]);
        const bool counts = std::isfinite(grey) && !scan_.IsBlanked(i);
        sum += counts ? grey : 0;
        finite += counts ? 1 : 0;
      }
    });
  std::fill_n(labels_.get() + start, count, move.to);
  move.voxels += count;
  move.finiteGreys += finite;
  move.greySum += sum;
  move.reach = Around(move.reach, { first, { first[0] + count - 1, first[1], first[2] } });
}

void ObjectMap::Book(const Move& move)
{
  if (move.from != 0)
  {
    Object& loser = objects.at(move.from);
    loser.voxels -= move.voxels;
    loser.finiteGreys -= move.finiteGreys;
    loser.greySum = loser.finiteGreys > 0 ? loser.greySum - move.greySum : 0;
  }
  if (move.to != 0)
  {
    Object& gainer = objects.at(move.to);
    gainer.voxels += move.voxels;
    gainer.finiteGreys += move.finiteGreys;
    gainer.greySum += move.greySum;
    gainer.reach = Around(gainer.reach, move.reach);
  }
  changed = Around(changed, move.reach);
}

void ObjectMap::AddRun(const Index3& first, int count, ObjectLabel label)
{
  Move move = { 0, label };
  MoveRun(first, count, move);
  Book(move);
}

template <class To>
void ObjectMap::Relabel(const Patch& patch, bool skipsBlanks, const To& to)
{
  if (IsEmpty(patch.region))
  {
    return;
  }
  const Index3 size = patch.region.Size();
  const auto relabelRow = [&](const Index3& first, std::map<ObjectLabel, Move>& moves)
  {
    const std::size_t start = OffsetIn(scan_.size, first);
    const std::uint8_t* chosen = &patch.mask[OffsetIn(size, Within(patch.region, first))];
    const ObjectLabel* row = labels_.get() + start;
    const bool seeksBlanks = skipsBlanks && scan_.blanks != nullptr;
    for (int x = 0, end = 0; x < size[0]; x = end)
    {
      end = seeksBlanks ? x + 1 : EndOfRun(chosen, x, size[0]);
      if (chosen[x] == 0 || (seeksBlanks && scan_.IsBlanked(start + x)))
      {
        continue;
      }
      for (int next = x; x < end; x = next)
      {
        next = EndOfRun(row, x, end);
        if (const Move move = { row[x], to(row[x]) }; move.from != move.to)
        {
          MoveRun({ first[0] + x, first[1], first[2] }, next - x,
            moves.try_emplace(move.from, move).first->second);
        }
      }
    }
  };
  // By plane, so that the order of the sums is fixed.
  std::vector<std::map<ObjectLabel, Move>> planes(size[2]);
  // An edit that stopped half way would leave a map that no list of edits gives.
  const JobScope toTheEnd([](double /*fraction*/) { return true; }, Threads().Count());
  Threads().ForEach(planes.size(), 1 + 32768 / VoxelCount({ size[0], size[1], 1 }),
    [&](std::size_t z)
    {
      Region plane = patch.region;
      plane.last[2] = plane.first[2] += static_cast<int>(z);
      ForRowStarts(plane, [&](const Index3& first) { relabelRow(first, planes[z]); });
    });
  for (const auto& moves : planes)
  {
    for (const auto& [from, move] : moves)
    {
      Book(move);
    }
  }
}

void ObjectMap::Add(const Patch& patch, ObjectLabel label, bool steals)
{
  Relabel(patch, true,
    [&](ObjectLabel owner)
    { return owner == 0 || (steals && !objects.at(owner).locked) ? label : owner; });
}

void ObjectMap::Remove(const Patch& patch, ObjectLabel label)
{
  Relabel(
    patch, false, [&](ObjectLabel owner) { return owner == label ? ObjectLabel{ 0 } : owner; });
}

void ObjectMap::Renumber(ObjectLabel from, ObjectLabel to)
{
  if (const auto other = objects.find(to); other != objects.end())
  {
    throw InvalidInput(
      Message("\"", other->second.entry.name, "\" has the label ", to, ". Choose a free one."));
  }
  auto node = objects.extract(from);
  const Region reach = node.mapped().reach;
  node.key() = to;
  objects.insert(std::move(node));
  changed = Around(changed, reach);
  ForRowStarts(reach,
    [&](const Index3& first)
    {
      ObjectLabel* row = labels_.get() + OffsetIn(scan_.size, first);
      std::replace(row, row + reach.Size()[0], from, to);
    });
}

Patch ObjectMap::VoxelsOf(ObjectLabel label, const Region& region) const
{
  Patch patch = { region, Mask(IsEmpty(region) ? 0 : VoxelCount(region.Size())) };
  ForRowStarts(Threads(), region,
    [&](const Index3& first)
    {
      const ObjectLabel* row = labels_.get() + OffsetIn(scan_.size, first);
      std::transform(row, row + region.Size()[0], &patch.At(first),
        [=](ObjectLabel owner) { return owner == label; });
    });
  return patch;
}

Region ObjectMap::BoundsOf(ObjectLabel label) const
{
  const Region& reach = objects.at(label).reach;
  Region bounds = Nothing;
  ForRowStarts(reach,
    [&](const Index3& first)
    {
      const ObjectLabel* row = labels_.get() + OffsetIn(scan_.size, 0, first[1], first[2]);
      const ObjectLabel* end = row + reach.last[0] + 1;
      if (const ObjectLabel* from = std::find(row + first[0], end, label); from != end)
      {
        const ObjectLabel* to =
          std::find(std::reverse_iterator(end), std::reverse_iterator(from), label).base() - 1;
        bounds = Around(bounds,
          { { static_cast<int>(from - row), first[1], first[2] },
            { static_cast<int>(to - row), first[1], first[2] } });
      }
    });
  return bounds;
}

Region ObjectMap::Reach(bool onlyVisible) const
{
  Region reach = Nothing;
  for (const auto& [label, object] : objects)
  {
    reach =
      object.voxels > 0 && (object.visible || !onlyVisible) ? Around(reach, object.reach) : reach;
  }
  return reach;
}

LabelTable ObjectMap::Table() const
{
  LabelTable table;
  for (const auto& [label, object] : objects)
  {
    table[label] = object.entry;
  }
  return table;
}

}
