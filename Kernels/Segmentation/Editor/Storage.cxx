#include "Segmentation/Editor/Storage.h"

#include "Formats/Text.h"
#include "LabelSurfaces/Runs.h"

#include <nlohmann/json.hpp>
#include <zlib.h>

namespace voxelcut::editing
{
namespace
{

using nlohmann::json;

constexpr int Version = 1;

/// Each run has its row less that of the run before, its first x, its length and its label.
using Run = std::array<std::uint32_t, 4>;

std::vector<std::uint8_t> RunsOf(const ObjectMap& map)
{
  const Index3& size = map.Scan().size;
  const Region reach = map.Reach();
  std::vector<Run> runs;
  std::size_t lastRow = 0;
  ForRowStarts(reach,
    [&](const Index3& first)
    {
      const std::size_t number = OffsetIn({ 1, size[1], 0 }, 0, first[1], first[2]);
      const ObjectLabel* row = map.Labels() + number * size[0];
      for (int x = first[0], end = 0; x <= reach.last[0]; x = end)
      {
        end = EndOfRun(row, x, reach.last[0] + 1);
        if (row[x] != 0)
        {
          runs.push_back({ static_cast<std::uint32_t>(number - std::exchange(lastRow, number)),
            static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(end - x), row[x] });
        }
      }
    });
  // Bytes of one kind compress much better side by side.
  std::vector<std::uint8_t> planes(sizeof(Run) * runs.size());
  for (std::size_t plane = 0; plane < sizeof(Run); ++plane)
  {
    for (std::size_t i = 0; i < runs.size(); ++i)
    {
      planes[plane * runs.size() + i] =
        static_cast<std::uint8_t>(runs[i][plane / 4] >> 8 * (plane % 4));
    }
  }
  return planes;
}

InvalidInput Damaged()
{
  return InvalidInput(
    "The stored objects are damaged. Load another copy of the state, or empty Objects.");
}

void AddRuns(const std::vector<std::uint8_t>& planes, ObjectMap& map)
{
  const Index3& size = map.Scan().size;
  const std::size_t count = planes.size() / sizeof(Run);
  std::size_t row = 0;
  std::size_t taken = 0;
  for (std::size_t i = 0; i < count; ++i)
  {
    Run run{};
    for (std::size_t plane = 0; plane < sizeof(Run); ++plane)
    {
      run[plane / 4] |= std::uint32_t{ planes[plane * count + i] } << 8 * (plane % 4);
    }
    const auto [rows, x, length, label] = run;
    row += rows;
    if (row >= VoxelCount(size) / size[0] || x < (rows == 0 ? taken : 0) || length == 0 ||
      std::int64_t{ x } + length > size[0] || map.objects.count(CheckedLabel(label)) == 0)
    {
      throw Damaged();
    }
    taken = x + length;
    map.AddRun(
      { static_cast<int>(x), static_cast<int>(row % size[1]), static_cast<int>(row / size[1]) },
      static_cast<int>(length), static_cast<ObjectLabel>(label));
  }
}

void CheckGrid(const json& stored, const ObjectMap& map)
{
  if (stored.at("version") != Version)
  {
    throw InvalidInput("These objects were stored by a later VoxelCut. Open them with that one.");
  }
  const auto size = stored.at("size").get<Index3>();
  const auto direction = stored.at("direction").get<std::array<double, 9>>();
  if (size != map.Scan().size ||
    !std::equal(direction.begin(), direction.end(), map.Place().direction.begin(),
      [](double a, double b) { return std::abs(a - b) < 0.5; }))
  {
    throw InvalidInput(
      Message("The objects were drawn on a scan of ", SizeText(size), " voxels, and this one ",
        size == map.Scan().size ? "is turned or mirrored against that"
                                : "has " + SizeText(map.Scan().size),
        ". Connect their own scan again."));
  }
  // Another spacing alone is a correction of the same scan.
  const auto first = stored.at("first").get<std::array<double, 3>>();
  const auto [x, y, z] = stored.at("origin").get<std::array<double, 3>>();
  const WorldMap place = MakeWorldMap(map.Place());
  const Vector3 moved = place.ToIndex() * (Vector3{ x, y, z } - place.origin);
  if (first != map.Place().firstIndex || !(Dot(moved, moved) < 0.25))
  {
    throw InvalidInput("The objects were drawn on a scan that lies elsewhere than this one. "
                       "Connect their own scan again.");
  }
}

void AddObject(const json& stored, ObjectMap& map)
{
  const auto extent = stored.at("box").get<std::array<int, 6>>();
  Object& object = map.Obtain(CheckedLabel(stored.at("label")));
  object = { { Printable(stored.at("name")), stored.at("color").get<Colour>(),
               Printable(stored.at("tags")) },
    stored.at("visible"), stored.at("locked"),
    Shared(ToRegion(extent.data()), AllOf(map.Scan().size)) };
  for (const json& stroke : stored.at("strokes"))
  {
    std::istringstream text(stroke.dump());
    const Edit edit = ReadEdit(text);
    object.corrections.push_back({ edit.tool == Tool::Include, edit.stroke });
  }
}

}

std::string Pack(const ObjectMap& map)
{
  json objects = json::array();
  for (const auto& [label, object] : map.objects)
  {
    json strokes = json::array();
    for (const auto& [includes, stroke] : object.corrections)
    {
      strokes.push_back({ { "tool", includes ? "include" : "exclude" }, { "label", label },
        { "radius", stroke.radius }, { "points", stroke.points } });
    }
    objects.push_back({ { "label", label }, { "name", object.entry.name },
      { "color", object.entry.colour.value_or(Colour()) }, { "tags", object.entry.tags },
      { "visible", object.visible }, { "locked", object.locked }, { "box", ToExtent(object.box) },
      { "strokes", strokes } });
  }
  const std::vector<std::uint8_t> plain = json::to_cbor(
    { { "version", Version }, { "size", map.Scan().size }, { "direction", map.Place().direction },
      { "origin", map.Place().origin }, { "first", map.Place().firstIndex }, { "objects", objects },
      { "runs", json::binary(RunsOf(map)) } });
  uLongf size = compressBound(plain.size());
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, plain.data(), plain.size(), 2) !=
    Z_OK)
  {
    throw std::bad_alloc();
  }
  return Message(plain.size(), " ", packed.substr(0, size));
}

void Unpack(const std::string& bytes, ObjectMap& map)
{
  constexpr std::size_t BestRatio = 1032;
  const std::size_t space = bytes.find(' ');
  uLongf size = 0;
  if (space == std::string::npos || !ParseNumber(bytes.substr(0, space), size) ||
    size > BestRatio * bytes.size())
  {
    throw Damaged();
  }
  std::vector<std::uint8_t> plain(size);
  if (uncompress(plain.data(), &size, reinterpret_cast<const Bytef*>(bytes.data()) + space + 1,
        bytes.size() - space - 1) != Z_OK)
  {
    throw Damaged();
  }
  try
  {
    const json stored = json::from_cbor(plain);
    CheckGrid(stored, map);
    for (const json& object : stored.at("objects"))
    {
      AddObject(object, map);
    }
    AddRuns(stored.at("runs").get_binary(), map);
  }
  catch (const json::exception&)
  {
    throw Damaged();
  }
}

}
