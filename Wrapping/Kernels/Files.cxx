// The jobs that read or write files.
#include "Bindings.h"
#include "Results.h"

#include "Core/Arrays.h"
#include "Core/Boxes.h"
#include "Formats/FormatTable.h"
#include "Formats/Meshes/MeshCollector.h"
#include "Formats/Meshes/MeshFiles.h"
#include "Formats/OutputFile.h"
#include "Formats/ScanWriter.h"
#include "Formats/Text.h"
#include "Streaming/LightMesher.h"
#include "Streaming/VolumeMesher.h"

#include <nanobind/stl/unique_ptr.h>

namespace voxelcut::python
{
namespace
{

nb::dict FactsOf(const SeriesSummary& series)
{
  nb::dict facts;
  facts["series"] = series.key;
  facts["description"] = series.description;
  facts["modality"] = series.modality;
  facts["size"] = series.size;
  facts["spacing"] = series.spacing;
  facts["time_steps"] = series.timeSteps;
  facts["text"] = series.Text();
  return facts;
}

/// `series` gets the DICOM series that there are, also if opening fails.
std::unique_ptr<Scan> Open(
  const std::vector<nb::bytes>& paths, const nb::dict& given, nb::list series)
{
  const Job job(given);
  // In the order of the setting's choices.
  constexpr std::array Types = { ScalarType::UInt8, ScalarType::Int8, ScalarType::UInt16,
    ScalarType::Int16, ScalarType::UInt32, ScalarType::Int32, ScalarType::UInt64, ScalarType::Int64,
    ScalarType::Float32, ScalarType::Float64 };
  std::vector<SeriesSummary> offered;
  const ScanOptions options = { job.Get<Triple>("Spacing"),
    { job.Get<Index3>("RawDimensions"), Types.at(job.Get<std::size_t>("RawScalarType")),
      job.Get<bool>("RawBigEndian"), job.Get<std::uint64_t>("RawHeaderSize") },
    job.Get<bool>("AsSlices"), job.Get<std::string>("Series"), job.Get<bool>("for_vtk"), &offered };
  std::vector<std::string> names(paths.size());
  std::transform(paths.begin(), paths.end(), names.begin(), PathOf);
  std::unique_ptr<Scan> scan;
  std::exception_ptr failure;
  try
  {
    job.Run([&](const Progress&) { scan = OpenScan(names, options); });
  }
  catch (const std::exception&)
  {
    failure = std::current_exception();
  }
  for (const SeriesSummary& each : offered)
  {
    series.append(FactsOf(each));
  }
  if (failure)
  {
    std::rethrow_exception(failure);
  }
  return scan;
}

nb::dict Describe(const Scan& scan, const nb::dict& given)
{
  const ScanLayout& layout = scan.Layout();
  nb::dict facts;
  facts["size"] = layout.size;
  facts["components"] = layout.components;
  facts["times"] = layout.Times();
  facts["placement"] = PlacementOf(layout.geometry);
  facts["notes"] = Job(given).Worded(layout.notes);
  facts["remarks"] = layout.remarks;
  facts["extra"] = layout.extra;
  facts["padding"] = layout.padding;
  facts["may_be_colour"] = layout.mayBeColour;
  facts["unit"] = layout.HasUnit() ? "mm" : "voxel";
  facts["file_unit"] = UnitName(layout.provenance.unit);
  facts["provenance"] = nb::bytes(&layout.provenance, sizeof(Provenance));
  return facts;
}

nb::dict Read(Scan& scan, int firstSlice, int lastSlice, const nb::dict& given)
{
  const Job job(given);
  const ScanLayout& layout = scan.Layout();
  const int time = job.Get<int>("TimeStep");
  Region region = AllOf(layout.size);
  region.first[2] = std::clamp(firstSlice, 0, region.last[2]);
  region.last[2] = std::clamp(lastSlice, region.first[2], region.last[2]);
  RangeFinder ranges(layout.type, layout.components);
  Block samples;
  job.Run(
    [&](const Progress& progress)
    {
      CheckChoice("time step", time, layout.timeSteps);
      samples = AllocateOn(OnHost, BytesToRead(layout, region));
      scan.Read(region, time, { samples.get(), &ranges }, Threads(), progress);
    });
  nb::dict result = job.Account({}, { Note(scan.Warning()) });
  result["array"] = ExportVolume(samples, region.Size(), layout.components, DtypeOf(layout.type));
  result["ranges"] = ExportRanges(ranges.Found());
  return result;
}

/// Of a Scan or an Image. Without a path, the mesh is returned.
nb::dict MeshToFile(nb::handle source, const std::optional<nb::bytes>& path,
  const std::optional<nb::bytes>& cavities, const nb::dict& given)
{
  const Job job(given);
  MeshingRequest request;
  request.isovalue = job.Get<std::vector<double>>("Isosurfaces").at(0);
  request.closed = job.Get<bool>("CloseSurface");
  if (const int size = job.Get<int>("KernelSize"); size != 0)
  {
    request.median = { size, job.Get<bool>("PerSlice") };
  }
  request.recenter = job.Get<bool>("Recenter");
  request.memoryLimit = job.Options().memoryLimit;
  request.improve = job.Get<bool>("ImproveTriangles");
  request.report = true;
  request.specks = SpecksOf(job);
  request.cavityTable = cavities ? PathOf(*cavities) : "";
  request.unit = job.Get<std::string>("unit");
  const int component = job.Get<int>("ArrayComponent");
  const Image* image = nb::isinstance<Image>(source) ? nb::cast<const Image*>(source) : nullptr;
  Scan* scan = image ? nullptr : nb::cast<Scan*>(source);
  request.component = scan ? component : 0;
  request.time = scan ? job.Get<int>("TimeStep") : 0;
  const std::string name = path ? PathOf(*path) : "";
  const SimplifyLimits limits = LimitsOf(job);
  MeshingResult made;
  Mesh mesh;
  Block ratios;
  job.Run(
    [&](const Progress& progress)
    {
      MeshCollector collector;
      const auto file = name.empty() ? nullptr : OpenMeshFile(name);
      const auto meshing = [&](const MeshingRequest& asked, MeshSink& sink, const Progress& part)
      {
        return image ? MeshVolume(image->Component(component), image->geometry, asked, sink,
                         job.Options(), part)
                     : MeshScan(*scan, asked, sink, job.Options(), part);
      };
      made =
        MeshLightly(meshing, request, limits, file ? *file : collector, job.Options(), progress);
      if (!file)
      {
        mesh = collector.Take();
        ratios = MeasuredRatios(mesh);
      }
    });
  nb::dict result = job.Account(made.report, { Note(scan ? scan->Warning() : ""), made.warning });
  result["report"] = ExportColumns(ReportTable({ made.mesh }, { request.isovalue }));
  AddFigures(made.simplified, job, result);
  result["points"] = made.counts.points;
  result["shift"] = made.shift;
  if (name.empty())
  {
    nb::dict arrays = ExportMesh(mesh);
    AddRatios(ratios, mesh, arrays);
    result["mesh"] = arrays;
  }
  return result;
}

void WriteVolume(const nb::bytes& path, const Image& image, const nb::bytes& stated,
  const TableRows& names, const nb::dict& given)
{
  Job(given).Run(
    [&, name = PathOf(path), provenance = ProvenanceOf(stated)](const Progress& progress)
    { WriteScan(name, image.volume, image.geometry, provenance, progress, TablesOf(names)); });
}

nb::list FilesWritten(const nb::bytes& path)
{
  nb::list files;
  for (const std::string& file : FilesWrittenFor(PathOf(path)))
  {
    files.append(nb::bytes(file.data(), file.size()));
  }
  return files;
}

/// Without chunks, it only finds out whether the file could be written.
void WriteChunks(
  const nb::bytes& path, const std::optional<nb::iterable>& chunks, const nb::dict& given)
{
  const Job job(given);
  std::optional<OutputFile> file;
  job.Run([&, name = PathOf(path)](const Progress&) { file.emplace(name); });
  if (!chunks || !file)
  {
    return;
  }
  std::uint64_t offset = 0;
  for (const nb::handle chunk : *chunks)
  {
    const auto bytes = nb::cast<nb::bytes>(chunk);
    job.Run([&, data = bytes.data(), size = bytes.size()](const Progress&)
      { file->Write(std::exchange(offset, offset + size), data, size); });
  }
  job.Run([&](const Progress&) { file->Commit(); });
}

}

void BindFiles(nb::module_& module)
{
  nb::class_<Scan>(module, "Scan")
    .def_static("open", Open)
    .def("describe", Describe)
    .def("read", Read)
    .def("uses", [](const Scan& scan, const nb::bytes& path) { return scan.Uses(PathOf(path)); });
  module.def("mesh", MeshToFile, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg());
  module.def(
    "looks_like_a_scan", [](const nb::bytes& path) { return LooksLikeAScan(PathOf(path)); });
  module.def("files_written_for", FilesWritten);
  module.def("write_volume", WriteVolume);
  module.def("write_chunks", WriteChunks, nb::arg(), nb::arg().none(), nb::arg());
}

}
