// The 3D Manufacturing Format: XML in a zip file. Several objects are the parts of one assembly, so
// that a slicer does not drop each onto the bed by itself.
#include "Formats/Meshes/Writers.h"
#include "Formats/RecordFile.h"

#include <minizip/zip.h>
#include <pugixml.hpp>

#include <cstring>
#include <iomanip>

namespace voxelcut
{
namespace
{

class Archive
{
public:
  explicit Archive(const std::string& path)
    : file_(path)
    , zip_(zipOpen64(file_.TemporaryPath().c_str(), APPEND_STATUS_CREATE), Close)
  {
    Check(zip_ ? ZIP_OK : ZIP_ERRNO);
  }

  /// Some readers lack the zip extension that a `huge` one needs.
  void Begin(const char* name, bool huge = false)
  {
    const zip_fileinfo info = { { 0, 0, 0, 1, 0, 1980 }, 0, 0, 0 };
    Check(zipOpenNewFileInZip64(
      zip_.get(), name, &info, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 2, huge ? 1 : 0));
    Append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  }

  void Append(const std::string& text)
  {
    Check(zipWriteInFileInZip(zip_.get(), text.data(), static_cast<unsigned>(text.size())));
  }

  void Commit()
  {
    Check(Close(zip_.release()));
    file_.Commit();
  }

private:
  static int Close(void* zip) { return zipClose(zip, nullptr); }

  void Check(int status) const
  {
    if (status != ZIP_OK)
    {
      file_.Fail(status == ZIP_ERRNO ? std::strerror(errno) : "it could not be compressed");
    }
  }

  OutputFile file_;
  std::unique_ptr<void, int (*)(void*)> zip_;
};

/// With a space before it.
std::string NameAttribute(const std::string& name)
{
  pugi::xml_document document;
  document.append_child("a").append_attribute("name").set_value(name.c_str());
  std::ostringstream text;
  document.first_child().print(text, "", pugi::format_raw);
  return text.str().substr(2, text.str().size() - 4);
}

template <class Number>
void PrintElement(
  std::string& text, std::array<const char*, 3> starts, std::array<Number, 3> numbers)
{
  for (std::size_t i = 0; i < 3; ++i)
  {
    PrintNumbers(text += starts[i], &numbers[i], 1);
    text.back() = '"';
  }
  text += "/>\n";
}

void AppendMesh(Archive& archive, const Mesh& part)
{
  const Threads threads;
  archive.Append("<mesh><vertices>\n");
  EncodeText(archive, part.counts.points, threads,
    [&](std::size_t i, std::string& text)
    {
      const auto print = [&](const auto* p) {
        PrintElement(text, { "<vertex x=\"", " y=\"", " z=\"" }, std::array{ p[0], p[1], p[2] });
      };
      part.HasDoublePoints() ? print(part.Host<double>(Attribute::Points) + 3 * i)
                             : print(part.Host<float>(Attribute::Points) + 3 * i);
    });
  archive.Append("</vertices><triangles>\n");
  EncodeText(archive, part.counts.triangles, threads,
    [&](std::size_t i, std::string& text)
    {
      PrintElement(text, { "<triangle v1=\"", " v2=\"", " v3=\"" },
        std::array{ part.PointOf(i, 0), part.PointOf(i, 1), part.PointOf(i, 2) });
    });
  archive.Append("</triangles></mesh>");
}

}

void Write3mf(const std::string& path, const Model& model)
{
  Archive archive(path);
  archive.Begin("[Content_Types].xml");
  archive.Append(
    R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
    R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
    R"(<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>)"
    "</Types>\n");
  archive.Begin("_rels/.rels");
  archive.Append(
    R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)"
    R"(<Relationship Id="model" Target="/3D/3dmodel.model" )"
    R"(Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)"
    "\n");
  // A triangle of each of two labels, with its share of the points, takes under 220 bytes.
  archive.Begin("3D/3dmodel.model", model.whole.counts.triangles > UINT32_MAX / 220);
  archive.Append(
    R"(<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">)"
    "\n<metadata name=\"Application\">VoxelCut</metadata>\n<resources>\n");
  if (model.hasColours)
  {
    archive.Append("<basematerials id=\"1\">\n");
    for (const auto& [value, name, colour, voxels] : model.labels)
    {
      archive.Append(
        Message("<base", NameAttribute(name), " displaycolor=\"#", std::hex, std::uppercase,
          std::setfill('0'), std::setw(6), colour[0] << 16 | colour[1] << 8 | colour[2], "\"/>\n"));
    }
    archive.Append("</basematerials>\n");
  }
  std::string components;
  std::size_t id = 1;
  for (std::size_t i = 0; i < model.parts.size(); ++i)
  {
    archive.Append(
      Message("<object id=\"", ++id, R"(" type="model")", NameAttribute(model.labels[i].name),
        model.hasColours ? Message(R"( pid="1" pindex=")", i, "\"") : "", ">"));
    AppendMesh(archive, model.parts[i]);
    archive.Append("</object>\n");
    components += Message("<component objectid=\"", id, "\"/>\n");
  }
  if (model.parts.size() > 1)
  {
    archive.Append(Message("<object id=\"", ++id, "\" type=\"model\"><components>\n", components,
      "</components></object>\n"));
  }
  archive.Append(Message("</resources>\n<build><item objectid=\"", id, "\"/></build>\n</model>\n"));
  archive.Commit();
}

}
