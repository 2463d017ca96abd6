#include "Segmentation/Editor/Editor.h"

#include "Segmentation/Editor/Storage.h"
#include "Segmentation/Editor/Tools.h"

#include <nlohmann/json.hpp>

namespace voxelcut
{

using namespace editing;

namespace
{

bool AreSame(const std::optional<GivenLabels>& a, const std::optional<GivenLabels>& b)
{
  return a && b ? a->volume == b->volume && a->geometry == b->geometry : !a && !b;
}

void Describe(ObjectMap& map, const Edit& edit)
{
  const ObjectLabel label = edit.newLabel.value_or(edit.label);
  if (label != edit.label)
  {
    map.Renumber(edit.label, label);
  }
  Object& object = map.objects.at(label);
  object.entry.name = edit.name.value_or(object.entry.name);
  object.entry.colour = edit.colour ? edit.colour : object.entry.colour;
  object.visible = edit.visible.value_or(object.visible);
  object.locked = edit.locked.value_or(object.locked);
  map.Obtain(label);
}

Note RemarkOn(Tool tool)
{
  switch (tool)
  {
    case Tool::Box:
      return Note("No object was found in the box. Draw over the object with the Object brush.");
    case Tool::Threshold:
      return Note("No free voxel has a grey in that range.");
    default:
      return {};
  }
}

}

void Editor::SetOptions(ExecutionOptions options)
{
  options.otherDevices.clear();
  options.preferGpu = true;
  if (options.memoryLimit != options_.memoryLimit)
  {
    encoded_ = {};
  }
  cutter_.SetOptions(options);
  mesher_.SetOptions(options);
  options_ = std::move(options);
}

void Editor::SetScan(const Volume& scan, const Geometry& geometry, std::optional<GivenLabels> start)
{
  if (!(scan == scan_ && geometry == geometry_ && AreSame(start, start_)))
  {
    map_.reset();
  }
  scan_ = scan;
  geometry_ = geometry;
  start_ = std::move(start);
}

void Editor::Restart(const std::string& stored)
{
  map_.reset();
  encoded_ = {};
  MakeWorldMap(geometry_);
  auto map = std::make_unique<ObjectMap>(scan_, geometry_);
  if (!stored.empty())
  {
    Unpack(stored, *map);
  }
  else if (start_)
  {
    Import(*start_, *map);
  }
  map_ = std::move(map);
  packed_ = stored;
  remark_ = {};
}

void Editor::Follow(const std::string& stored, const std::string& edits, const Progress& progress)
{
  if (!map_ || stored != stored_ || edits.compare(0, done_.size(), done_) != 0)
  {
    !map_ || stored.empty() || stored != packed_ ? Restart(stored) : void();
    stored_ = stored;
    done_.clear();
    doneCount_ = 0;
  }
  const std::size_t before = done_.size();
  const auto length = static_cast<double>(edits.size() - before);
  std::istringstream text(edits.substr(before));
  for (std::size_t from = 0; !(text >> std::ws).eof();)
  {
    try
    {
      const Edit edit = ReadEdit(text);
      const auto to = static_cast<std::size_t>(text.tellg());
      Apply(
        edit, progress.Part(static_cast<double>(from) / length, static_cast<double>(to) / length));
      done_.append(edits, before + from, to - from);
      from = to;
      ++doneCount_;
    }
    catch (const InvalidInput& error)
    {
      throw InvalidInput(error.Why().After(Message("Edit ", doneCount_ + 1, ":")));
    }
  }
}

void Editor::CheckMemory(const Region& region, std::size_t bytesPerVoxel) const
{
  const std::size_t needed = IsEmpty(region) ? 0 : bytesPerVoxel * VoxelCount(region.Size());
  if (options_.memoryLimit != 0 && needed > options_.memoryLimit)
  {
    throw OverTheLimit("This tool", needed, options_.memoryLimit);
  }
}

void Editor::Apply(const Edit& edit, const Progress& progress)
{
  ObjectMap& map = *map_;
  const ObjectLabel label = edit.label;
  const bool isNew = map.objects.count(label) == 0;
  Object& object = map.Obtain(label);
  if (object.locked && edit.tool != Tool::Object)
  {
    throw InvalidInput(Message("\"", object.entry.name, "\" is locked. Unlock it first."));
  }
  packed_.clear();
  remark_ = {};
  // Each tool picks its voxels before it changes any, so one that fails changes none.
  try
  {
    switch (edit.tool)
    {
      case Tool::Object:
        Describe(map, edit);
        return;
      case Tool::Delete:
        map.Remove(map.VoxelsOf(label, object.reach), label);
        map.objects.erase(label);
        return;
      case Tool::Box:
        cutter_.CutBox(map, label, edit.box, progress);
        break;
      case Tool::Include:
      case Tool::Exclude:
        cutter_.Correct(map, label, { edit.tool == Tool::Include, edit.stroke }, progress);
        break;
      case Tool::Paint:
        map.Add(UnderStroke(map, edit.stroke), label, true);
        break;
      case Tool::Erase:
        map.Remove(UnderStroke(map, edit.stroke), label);
        break;
      case Tool::Threshold:
      {
        const Region region = IsEmpty(object.box) ? AllOf(scan_.size) : object.box;
        CheckMemory(region, 2);
        const Patch found = InRange(map, region, edit.range);
        map.Remove(map.VoxelsOf(label, Shared(region, object.reach)), label);
        map.Add(found, label, false);
        break;
      }
      case Tool::Fill:
        CheckMemory(object.reach, 2);
        map.Add(HolesOf(map, label), label, false);
        break;
      case Tool::Largest:
        CheckMemory(object.reach, 2);
        map.Remove(LesserParts(map, label), label);
        break;
    }
  }
  catch (const std::bad_alloc&)
  {
    // That alone can come half way through a change. The next call makes the map again.
    map_.reset();
    throw;
  }
  catch (...)
  {
    isNew ? void(map.objects.erase(label)) : void();
    throw;
  }
  remark_ = object.voxels == 0 ? RemarkOn(edit.tool) : Note();
}

const std::string& Editor::Store()
{
  if (packed_.empty())
  {
    packed_ = Pack(*map_);
  }
  return packed_;
}

labels::Runs Editor::RunsOf(const Region& slab, const labels::LabelChoice& choice)
{
  const Threads threads(options_.threads);
  const Volume slices = { map_->Labels() + OffsetIn(scan_.size, slab.first), ScalarType::UInt16,
    slab.Size() };
  const Region changed = Within(slab, Shared(slab, std::exchange(map_->changed, Nothing)));
  // One that fails is not kept.
  std::unique_ptr<labels::Encoder> encoder = std::move(encoded_.encoder);
  if (!encoder || !(slab == encoded_.slab) || choice.chosen != encoded_.visible)
  {
    encoder = std::make_unique<labels::Encoder>(slices.size, choice, options_.memoryLimit);
    encoder->Append(slices, threads, {});
  }
  else if (!IsEmpty(changed))
  {
    encoder->Amend(slices, changed.first[2], changed.last[2], threads);
  }
  encoded_ = { slab, choice.chosen, std::move(encoder) };
  return encoded_.encoder->Finish(threads);
}

LabelSurfaces Editor::Surfaces(LabelSettings form, const Progress& progress)
{
  form.table = map_->Table();
  for (const auto& [label, object] : map_->objects)
  {
    object.visible ? void(form.choice.chosen.insert(label)) : void();
  }
  const Region reach = map_->Reach(true);
  if (IsEmpty(reach))
  {
    const ObjectLabel none = 0;
    return mesher_.Run({ &none, ScalarType::UInt16, { 1, 1, 1 } }, geometry_, form, progress);
  }
  // Whole slices, with a margin, since a surface is flat where it meets the border.
  const Region slab = Grown(reach, { scan_.size[0], scan_.size[1], 1 }, scan_.size);
  Geometry geometry = geometry_;
  geometry.firstIndex[2] += slab.first[2];
  return mesher_.Run(RunsOf(slab, form.choice), geometry, form, progress);
}

std::string TableOf(const ObjectMap* map, const std::string& note, const std::string& error)
{
  nlohmann::json rows = nlohmann::json::array();
  const std::map<ObjectLabel, Object> none;
  for (const auto& [label, object] : map ? map->objects : none)
  {
    rows.push_back({ { "label", label }, { "name", object.entry.name },
      { "color", object.entry.colour.value_or(Colour()) }, { "visible", object.visible },
      { "locked", object.locked }, { "voxels", object.voxels },
      { "volume", static_cast<double>(object.voxels) * VoxelVolume(map->Place()) },
      { "mean_grey", static_cast<double>(object.greySum / object.finiteGreys) },
      { "box", ToExtent(object.box) } });
  }
  return nlohmann::json{ { "objects", rows }, { "note", note }, { "error", error } }.dump(
    -1, ' ', false, nlohmann::json::error_handler_t::replace);
}

PaintedLabels PaintLabels(const ObjectMap& map)
{
  const Index3& size = map.Scan().size;
  std::vector<ObjectLabel> present;
  std::size_t free = VoxelCount(size);
  for (const auto& [label, object] : map.objects)
  {
    present.resize(present.size() + (object.voxels > 0 ? 1 : 0), label);
    free -= object.voxels;
  }
  present.resize(present.size() + (free > 0 ? 1 : 0), 0);
  const auto paint = [&](auto zero)
  {
    using T = decltype(zero);
    const Buffer<T> values = PooledArray<T>(VoxelCount(size));
    const Region reach = map.Reach();
    ForRows(Threads(), size,
      [&](int y, int z)
      {
        const std::size_t row = OffsetIn(size, 0, y, z);
        Contains(reach, { reach.first[0], y, z })
          ? std::copy_n(map.Labels() + row, size[0], values.Data() + row)
          : std::fill_n(values.Data() + row, size[0], zero);
      });
    Ranges ranges(ScalarTypeOf<T>(), 1);
    ranges.Include(std::vector<T>(present.begin(), present.end()).data(), present.size());
    return PaintedLabels{ values.Share(), ScalarTypeOf<T>(), ranges };
  };
  return map.objects.empty() || map.objects.rbegin()->first <= UINT8_MAX ? paint(std::uint8_t{})
                                                                         : paint(ObjectLabel{});
}

}
