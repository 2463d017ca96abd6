#include "Formats/Tiff/OmeXml.h"

#include "Formats/Folders.h"
#include "Formats/Text.h"
#include "Formats/Tiff/TiffFile.h"

#include <pugixml.hpp>

namespace voxelcut
{
namespace
{

namespace fs = std::filesystem;

bool IsNamed(const pugi::xml_node& node, const std::string& name)
{
  return Lowered(node.name()) == name || EndsWith(node.name(), ":" + name);
}

std::vector<pugi::xml_node> Children(const pugi::xml_node& parent, const std::string& name)
{
  std::vector<pugi::xml_node> found;
  std::copy_if(parent.begin(), parent.end(), std::back_inserter(found),
    [&](const pugi::xml_node& child) { return IsNamed(child, name); });
  return found;
}

[[noreturn]] void RejectAsDamaged(const std::string& path, const std::string& reason)
{
  throw FileError(
    Message("The description in \"", path, "\" is damaged: ", reason, ". Save the file again."));
}

/// A file is known by its UUID, because it may have been renamed.
std::vector<OmeImage::Block> ReadBlocks(
  const pugi::xml_node& pixels, const std::string& path, const std::string& ownId)
{
  std::vector<OmeImage::Block> blocks;
  for (const pugi::xml_node& data : Children(pixels, "tiffdata"))
  {
    const auto number = [&](const char* name, std::size_t value)
    {
      if (!data.attribute(name).empty() &&
        !ParseNumber(Trimmed(data.attribute(name).value()), value))
      {
        RejectAsDamaged(path, Message("its ", name, " is no count"));
      }
      return value;
    };
    OmeImage::Block block = { path, number("IFD", 0), number("FirstC", 0), number("FirstZ", 0),
      number("FirstT", 0),
      number("PlaneCount", number("NumPlanes", data.attribute("IFD").empty() ? 0 : 1)) };
    for (const pugi::xml_node& id : Children(data, "uuid"))
    {
      const fs::path name = id.attribute("FileName").value();
      const bool isOwn = name.empty() || name == fs::path(path).filename() ||
        (!ownId.empty() && Trimmed(id.child_value()) == ownId);
      block.path = isOwn ? path : (fs::path(path).parent_path() / name).string();
    }
    blocks.push_back(block);
  }
  return blocks;
}

void LoadCompanion(const fs::path& companion, pugi::xml_document& document)
{
  const InputFile readable(companion);
  const pugi::xml_parse_result parsed = IsTiffName(companion)
    ? document.load_string(TiffFile(companion).Tag<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""))
    : document.load_file(companion.c_str());
  if (!parsed)
  {
    RejectAsDamaged(companion, parsed.description());
  }
}

}

std::optional<OmeImage> ReadOmeXml(const std::string& text, const std::string& path)
{
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  if (!IsNamed(document.document_element(), "ome"))
  {
    return std::nullopt;
  }
  const std::string ownId = document.document_element().attribute("UUID").value();
  if (const auto stubs = Children(document.document_element(), "binaryonly"); !stubs.empty())
  {
    LoadCompanion(
      fs::path(path).parent_path() / stubs[0].attribute("MetadataFile").value(), document);
  }
  std::vector<pugi::xml_node> all = Children(document.document_element(), "pixels");
  for (const pugi::xml_node& image : Children(document.document_element(), "image"))
  {
    const std::vector<pugi::xml_node> pixels = Children(image, "pixels");
    all.insert(all.end(), pixels.begin(), pixels.end());
  }
  // What was parsed before a fault is kept, and the sizes come early.
  if (!parsed && (all.empty() || !all[0].first_child()))
  {
    RejectAsDamaged(path, parsed.description());
  }
  const auto isHere = [&](const pugi::xml_node& pixels)
  {
    const std::vector<OmeImage::Block> blocks = ReadBlocks(pixels, path, ownId);
    return blocks.empty() ||
      std::any_of(
        blocks.begin(), blocks.end(), [&](const auto& block) { return block.path == path; });
  };
  if (all.empty())
  {
    return std::nullopt;
  }
  const auto first = std::find_if(all.begin(), all.end(), isHere);
  const pugi::xml_node pixels = first == all.end() ? all[0] : *first;
  OmeImage image = { {}, ReadBlocks(pixels, path, ownId),
    static_cast<std::size_t>(std::count_if(all.begin(), all.end(), isHere)) };
  for (const pugi::xml_attribute& attribute : pixels.attributes())
  {
    image.attributes[attribute.name()] = attribute.value();
  }
  // An image in a single file, which has since got another name.
  if (std::all_of(image.blocks.begin(), image.blocks.end(),
        [&](const auto& block) { return block.path == image.blocks[0].path; }))
  {
    std::for_each(
      image.blocks.begin(), image.blocks.end(), [&](auto& block) { block.path = path; });
  }
  return image;
}

}
