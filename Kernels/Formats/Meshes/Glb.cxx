// Binary glTF 2.0, which counts in metres. Its y points up, and a patient faces along its z.
#include "Core/Float3.h"
#include "Formats/Meshes/Writers.h"
#include "Formats/RecordFile.h"

#include <nlohmann/json.hpp>

namespace voxelcut
{
namespace
{

using Json = nlohmann::json;

Vector3 Turned(const Vector3& lps)
{
  return { lps.x, lps.z, -lps.y };
}

Float3 Single(const Vector3& v)
{
  return { static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z) };
}

/// Its colours are linear in the light, unlike a screen's.
double Linear(std::uint8_t channel)
{
  const double share = channel / 255.0;
  return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
}

class Scene
{
public:
  explicit Scene(const std::string& path)
    : path_(path)
    , arrays_(path)
  {
    json_["asset"] = { { "version", "2.0" }, { "generator", "VoxelCut" } };
    json_["scene"] = 0;
  }

  void Add(const Mesh& part, const Label& label, bool hasColour)
  {
    // Its points are single, so those that need more count from a place nearby.
    const Vector3 origin = part.HasDoublePoints() ? part.Position(0) : Vector3{};
    const auto position = [&](std::size_t i)
    { return Single(Turned(part.Position(i) - origin) * 1e-3); };
    Bounds bounds = { position(0), position(0) };
    for (std::size_t i = 1; i < part.counts.points; ++i)
    {
      bounds = bounds.With(position(i));
    }
    Json primitive;
    primitive["attributes"]["POSITION"] = AddArray(part.counts.points, position);
    json_["accessors"].back()["min"] = { bounds.low.x, bounds.low.y, bounds.low.z };
    json_["accessors"].back()["max"] = { bounds.high.x, bounds.high.y, bounds.high.z };
    if (part.Has(Attribute::Normals))
    {
      primitive["attributes"]["NORMAL"] = AddArray(part.counts.points,
        [&](std::size_t i)
        {
          const Float3 normal = part.Host<Float3>(Attribute::Normals)[i];
          return Single(Turned({ normal.x, normal.y, normal.z }));
        });
    }
    primitive["indices"] = AddArray(3 * part.counts.triangles,
      [&](std::size_t i) { return static_cast<std::uint32_t>(part.PointOf(i / 3, i % 3)); });
    const std::size_t number = json_["meshes"].size();
    primitive["material"] = number;
    const Colour colour = hasColour ? label.colour : Colour{ 200, 200, 200 };
    json_["materials"].push_back({ { "name", label.name },
      { "pbrMetallicRoughness",
        { { "baseColorFactor", { Linear(colour[0]), Linear(colour[1]), Linear(colour[2]), 1 } },
          { "metallicFactor", 0 }, { "roughnessFactor", 0.6 } } } });
    json_["meshes"].push_back(
      { { "name", label.name }, { "primitives", Json::array({ primitive }) } });
    const Vector3 shift = Turned(origin) * 1e-3;
    json_["nodes"].push_back({ { "name", label.name }, { "mesh", number },
      { "translation", { shift.x, shift.y, shift.z } } });
    json_["scenes"][0]["nodes"].push_back(number);
  }

  void Write()
  {
    json_["buffers"][0]["byteLength"] = bytes_;
    std::string text = json_.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::uint64_t whole = 28 + text.size() + bytes_;
    CheckCount(whole, UINT32_MAX, "bytes");
    RecordFile file(path_);
    const auto word = [](std::uint64_t number)
    { return std::string(reinterpret_cast<const char*>(&number), 4); };
    file.Append("glTF" + word(2) + word(whole) + word(text.size()) + "JSON" + text + word(bytes_) +
      "BIN" + '\0');
    file.Append(arrays_);
    file.Commit();
  }

private:
  /// Of Float3 or of ids. Returns its number.
  template <class At>
  std::size_t AddArray(std::size_t count, const At& at)
  {
    using Item = decltype(at(0));
    constexpr bool IsVector = std::is_same_v<Item, Float3>;
    arrays_.Append(count, sizeof(Item), Threads(),
      [&](std::size_t i, char* record)
      {
        const Item item = at(i);
        std::memcpy(record, &item, sizeof(item));
      });
    const std::size_t number = json_["accessors"].size();
    json_["bufferViews"].push_back({ { "buffer", 0 }, { "byteOffset", bytes_ },
      { "byteLength", count * sizeof(Item) }, { "target", IsVector ? 34962 : 34963 } });
    json_["accessors"].push_back({ { "bufferView", number }, { "count", count },
      { "componentType", IsVector ? 5126 : 5125 }, { "type", IsVector ? "VEC3" : "SCALAR" } });
    bytes_ += count * sizeof(Item);
    return number;
  }

  std::string path_;
  RecordFile arrays_;
  std::uint64_t bytes_ = 0;
  Json json_;
};

}

void WriteGlb(const std::string& path, const Model& model)
{
  Scene scene(path);
  for (std::size_t i = 0; i < model.parts.size(); ++i)
  {
    scene.Add(model.parts[i], model.labels[i], model.hasColours);
  }
  scene.Write();
}

}
