#include "Formats/Meshes/MeshCollector.h"
#include "Formats/Meshes/Writers.h"
#include "Formats/Text.h"
#include "LabelSurfaces/Split.h"
#include "Mesh/Examination.h"

#include <filesystem>
#include <set>

namespace voxelcut
{
namespace
{

/// It has one of the two functions.
struct Format
{
  const char* ending;
  std::unique_ptr<MeshSink> (*open)(const std::string&, const MeshFileOptions&);
  void (*write)(const std::string&, const Model&);
};

constexpr Format Formats[] = { { ".stl", OpenStl, nullptr }, { ".ply", OpenPly, nullptr },
  { ".smesh", OpenSmesh, nullptr }, { ".3mf", nullptr, Write3mf }, { ".glb", nullptr, WriteGlb },
  { ".obj", nullptr, WriteObj }, { ".msh", nullptr, WriteGmsh } };

const Format& FormatOf(const std::string& path)
{
  for (const Format& format : Formats)
  {
    if (EndsWith(path, format.ending))
    {
      return format;
    }
  }
  throw InvalidInput(Message("\"", path,
    "\" names no mesh format. End it in .stl, .ply, .obj, .glb, .3mf, .smesh or .msh."));
}

/// For a format that cannot stream.
class WholeFile : public MeshCollector
{
public:
  explicit WholeFile(std::string path)
    : MeshCollector(EndsWith(path, ".glb"))
    , path_(std::move(path))
  {
  }

  void Finish(const Interior& /*interior*/) override { WriteMesh(path_, Take(), {}, {}); }

private:
  std::string path_;
};

Model ModelOf(const std::string& path, const Mesh& mesh, const std::vector<Label>& labels)
{
  Model model = { mesh, labels, { mesh }, !labels.empty() };
  if (labels.empty())
  {
    model.labels = { { 1, std::filesystem::path(path).stem(), {}, 0 } };
  }
  std::set<std::int64_t> taken;
  for (const Label& label : model.labels)
  {
    taken.insert(label.value);
  }
  std::int64_t free = 0;
  for (Label& label : model.labels)
  {
    const bool fits = label.value > 0 && label.value <= INT32_MAX;
    while (!fits && taken.count(++free) != 0)
    {
    }
    model.materials.push_back(fits ? label.value : free);
    label.name = Printable(label.name);
  }
  if (mesh.Has(Attribute::Sides))
  {
    model.parts.resize(labels.size());
    SplitByLabel(mesh, labels, Threads(),
      [&](std::size_t number, Mesh part) { model.parts[number] = std::move(part); });
  }
  return model;
}

Interior InteriorOf(const Model& model)
{
  const Threads threads;
  const bool hasSides = model.whole.Has(Attribute::Sides);
  MeshReport report = ExamineMesh(hasSides ? OuterSurface(model.whole) : model.whole, threads);
  if (report.closed && report.interior.regions.empty() && !report.interior.holes.empty())
  {
    throw InvalidInput("The surface faces inwards, so TetGen would take it for a cavity. Reverse "
                       "the order of each triangle's points.");
  }
  Interior all = std::move(report.interior);
  all.regions.resize(model.hasColours ? 0 : all.regions.size());
  for (std::size_t i = 0; model.hasColours && i < model.parts.size(); ++i)
  {
    for (const Interior::Region& region : ExamineMesh(model.parts[i], threads).interior.regions)
    {
      all.regions.push_back({ region.point, model.materials[i] });
    }
  }
  return all;
}

}

void CheckCount(std::uint64_t count, std::uint64_t most, const char* what)
{
  if (count > most)
  {
    throw InvalidInput(Message("The mesh has more than the ", most, " ", what,
      " that its format holds. Filter the noise out with a median, or write a .vtp file."));
  }
}

std::unique_ptr<MeshSink> OpenMeshFile(const std::string& path)
{
  const Format& format = FormatOf(path);
  return format.open ? format.open(path, {}) : std::make_unique<WholeFile>(path);
}

void WriteMesh(
  const std::string& path, const Mesh& mesh, MeshFileOptions options, const Progress& progress)
{
  const Format& format = FormatOf(path);
  progress.Report(0, 1);
  if (format.write)
  {
    format.write(path, ModelOf(path, mesh, options.labels));
    return;
  }
  options.normals = mesh.Has(Attribute::Normals);
  if (options.colours.channels == 0 && mesh.Has(Attribute::Colours))
  {
    options.colours = { mesh.Host<std::uint8_t>(Attribute::Colours), 3, true };
  }
  const auto file = format.open(path, options);
  file->Start(mesh.HasDoublePoints(), options.cutFaces ? *options.cutFaces : CutFaces(mesh));
  file->Append(mesh, { {}, mesh.counts }, Threads());
  const Interior interior =
    file->WantsInterior() ? InteriorOf(ModelOf(path, mesh, options.labels)) : Interior();
  progress.Report();
  file->Finish(interior);
}

WeldedMesh WeldForFile(const std::string& path, const Mesh& mesh, const std::vector<double>& levels)
{
  // Points with different normals are kept apart, which only a format with normals has a use for.
  Mesh given = mesh;
  given[Attribute::Normals] =
    EndsWithOneOf(path, ".stl .ply .glb") ? mesh[Attribute::Normals] : MeshArray();
  std::optional<WeldedMesh> welded = Weld(given, levels, EndsWith(path, ".stl"), Threads());
  if (!welded)
  {
    throw StlIsTooCoarse();
  }
  // Welding keeps the triangles and their order.
  welded->mesh[Attribute::Sides] = mesh[Attribute::Sides];
  welded->mesh[Attribute::Colours] = mesh[Attribute::Colours];
  return std::move(*welded);
}

std::vector<std::string> MesherCommand(const std::string& path)
{
  const std::string file = path.rfind('-', 0) == 0 ? "./" + path : path;
  // TetGen knows the ending only in lower case.
  if (std::filesystem::path(path).extension() == ".smesh")
  {
    return { "tetgen", "-pYAq1.4/10o/150", file };
  }
  if (EndsWith(path, ".msh"))
  {
    return { "gmsh", "-3", file, "-o", std::filesystem::path(file).replace_extension(".inp") };
  }
  return {};
}

}
