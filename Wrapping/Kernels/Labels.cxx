// The surfaces of a label map.
#include "Bindings.h"
#include "Results.h"

#include "Formats/Meshes/MeshFiles.h"
#include "Streaming/LabelScan.h"

namespace voxelcut::python
{
namespace
{

/// Its arrays are exported or written when they are asked for.
struct LabelResult
{
  LabelSurfaces surfaces;
  std::optional<CutFaces> cutFaces;

  /// Of a label by its number, or else of all walls.
  const Mesh& Of(std::optional<std::size_t> number) const
  {
    return number ? surfaces.parts.at(*number) : surfaces.mesh;
  }
};

TableRows RowsOf(const Scan& scan)
{
  TableRows rows;
  for (const auto& [layer, table] : scan.Layout().labels)
  {
    for (const auto& [value, entry] : table)
    {
      rows.emplace_back(layer, value, entry.name, entry.colour.value_or(ColourOfLabel(value)));
    }
  }
  return rows;
}

LabelSettings LabelSettingsOf(const Job& job)
{
  LabelSettings settings = SmoothFormOf(job);
  settings.speckVolume = job.Get<double>("SpeckVolume");
  settings.limits = LimitsOf(job);
  settings.split = job.Get<bool>("ComputeBlocks");
  settings.report = job.Get<bool>("ComputeReport");
  settings.porosity =
    settings.report && job.Get<int>("front_end") == static_cast<int>(FrontEnd::Command);
  settings.precision = PrecisionOf(job);
  settings.attributes.Set(Attribute::Normals, job.Get<bool>("ComputeNormals"));
  settings.attributes.Set(Attribute::Sides, true);
  settings.attributes.Set(
    Attribute::Colours, job.Get<int>("front_end") != static_cast<int>(FrontEnd::Functions));
  return settings;
}

nb::list ExportLabels(const std::vector<Label>& labels)
{
  nb::list rows;
  for (const Label& label : labels)
  {
    rows.append(nb::make_tuple(label.value, label.name, label.colour));
  }
  return rows;
}

/// Of a Scan or an Image. Unless it `isLabelMap`, a source that does not look it is refused.
nb::dict MeshLabels(LabelMesher& mesher, nb::handle source, const TableRows& names, bool isLabelMap,
  const nb::dict& given)
{
  const Job job(given);
  LabelSettings settings = LabelSettingsOf(job);
  const auto chosen = job.Get<std::vector<double>>("Labels");
  const auto merged = job.Get<std::vector<double>>("MergeLabels");
  const std::string table = PathOf(job.Get<nb::bytes>("ColorTable"));
  const int component = job.Get<int>("ArrayComponent");
  const bool recenters = job.Get<bool>("Recenter");
  const Image* image = nb::isinstance<Image>(source) ? nb::cast<const Image*>(source) : nullptr;
  Scan* scan = image ? nullptr : nb::cast<Scan*>(source);
  const int time = scan ? job.Get<int>("TimeStep") : 0;
  Geometry geometry = image ? image->geometry : scan->Layout().geometry;
  const Index3 size = image ? image->volume.size : scan->Layout().size;
  const int home = image ? image->home : OnHost;
  LabelResult made;
  Triple shift = {};
  Note otherLayers;
  job.Run(
    [&](const Progress& progress)
    {
      settings.choice = labels::ChoiceOf(chosen, merged);
      otherLayers = settings.NameLabels(TablesOf(names), component, table);
      shift = recenters ? Recenter(geometry, size) : shift;
      settings.Check(size, geometry);
      made.cutFaces.emplace(geometry, size);
      mesher.SetOptions(job.Options(OnHost, home));
      if (LabelJudge judge(VoxelCount(size), std::size_t{ 1 } << 20); image && !isLabelMap)
      {
        judge.Include(image->Component(component));
        RequireLabelMap(judge);
      }
      made.surfaces = image ? mesher.Run(image->Component(component), geometry, settings, progress)
                            : mesher.Run(ReadRuns(*scan, time, component, settings.choice,
                                           isLabelMap, job.Options(), progress.Part(0, 0.4)),
                                geometry, settings, progress.Part(0.4, 1));
      for (Mesh& part : made.surfaces.parts)
      {
        MoveHome(part, home);
      }
    });
  const LabelSurfaces& surfaces = made.surfaces;
  nb::dict result =
    job.Account(surfaces.execution, { Note(scan ? scan->Warning() : ""), otherLayers });
  AddFigures(surfaces.simplified, job, result);
  result["fault"] = job.Worded(std::vector{ surfaces.warning });
  result["labels"] = ExportLabels(surfaces.labels);
  result["points"] = surfaces.mesh.counts.points;
  result["shift"] = shift;
  if (settings.report)
  {
    result["report"] = ExportColumns(ReportTable({ surfaces.whole }, { IsovalueOfLabels }));
    result["label_report"] = ExportColumns(ReportTable(surfaces.labels, surfaces.reports));
    result["cavity_table"] = CavitiesAsCsv(surfaces.whole, job.Get<std::string>("unit"));
  }
  result["surfaces"] = nb::cast(std::move(made));
  return result;
}

void Write(const LabelResult& result, std::optional<std::size_t> number, const nb::bytes& path,
  const nb::dict& given)
{
  MeshFileOptions options;
  options.labels =
    number ? std::vector{ result.surfaces.labels.at(*number) } : result.surfaces.labels;
  options.cutFaces = result.cutFaces;
  Job(given).Run([&, name = PathOf(path)](const Progress& progress)
    { WriteMesh(name, result.Of(number), options, progress); });
}

}

void BindLabels(nb::module_& module)
{
  nb::class_<LabelMesher>(module, "LabelMesher").def(nb::init()).def("run", MeshLabels);
  nb::class_<LabelResult>(module, "LabelSurfaces")
    .def(
      "mesh",
      [](const LabelResult& result, std::optional<std::size_t> number)
      { return ExportMesh(result.Of(number)); },
      nb::arg().none())
    .def("write", Write, nb::arg().none(), nb::arg(), nb::arg());
  module.def("label_names", RowsOf);
}

}
