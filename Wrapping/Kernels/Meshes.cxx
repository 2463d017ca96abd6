// The jobs on meshes that come as arrays.
#include "Bindings.h"
#include "Results.h"

#include "Core/Arrays.h"
#include "Formats/Meshes/MeshFiles.h"

namespace voxelcut::python
{
namespace
{

using Rows = nb::ndarray<nb::ro, nb::ndim<2>, nb::c_contig>;

/// Points, Triangles and what else it has, by their names in VTK. They have been checked for their
/// shapes and types, and lie in one place.
class MeshArgument
{
public:
  explicit MeshArgument(const nb::dict& arrays)
  {
    for (const auto& [attribute, name] : NamedAttributes)
    {
      if (arrays.contains(name))
      {
        const Rows& rows = kept_.emplace_back(nb::cast<Rows>(arrays[name]));
        const bool onGpu = rows.device_type() == nb::device::cuda::value;
        mesh.Add(attribute, TypeOf(Input(rows)));
        MeshArray& array = mesh[attribute];
        (onGpu ? array.device : array.host) =
          static_cast<std::byte*>(const_cast<void*>(rows.data()));
        (array.perTriangle ? mesh.counts.triangles : mesh.counts.points) = rows.shape(0);
        mesh.device = onGpu ? rows.device_id() : OnHost;
      }
    }
  }

  Mesh mesh;

private:
  std::vector<Rows> kept_;
};

/// Carries the input's other arrays over.
struct Origins
{
  std::vector<PointOrigin> ofPoints;
  std::vector<std::uint32_t> ofTriangles;
};

nb::object AtPoints(const Origins& origins, const Rows& rows)
{
  const ScalarType type = TypeOf(Input(rows));
  const std::size_t count = origins.ofPoints.size();
  const Block values = AllocateOn(OnHost, count * rows.shape(1) * SizeOf(type) + 1);
  CarryOver(
    origins.ofPoints, rows.data(), type, static_cast<int>(rows.shape(1)), values.get(), Threads());
  return Export(values, values.get(), { count, rows.shape(1) }, rows.dtype());
}

nb::object TriangleNumbers(const Origins& origins)
{
  const std::size_t count = origins.ofTriangles.size();
  const Block values = AllocateOn(OnHost, count * sizeof(std::uint32_t) + 1);
  std::copy_n(origins.ofTriangles.data(), count, reinterpret_cast<std::uint32_t*>(values.get()));
  return Export(values, values.get(), { count }, nb::dtype<std::uint32_t>());
}

nb::dict Simplify(const nb::dict& arrays, bool withOrigins, const nb::dict& given)
{
  const Job job(given);
  const MeshArgument input(arrays);
  const int home = input.mesh.device;
  SimplifySettings settings;
  settings.limits = LimitsOf(job);
  settings.origins = withOrigins;
  settings.wideIds = settings.ranges = job.Get<bool>("for_vtk");
  settings.attributes.Set(Attribute::Offsets, settings.wideIds);
  settings.attributes.Set(Attribute::Normals, job.Get<bool>("ComputeNormals"));
  settings.residence = home == OnHost ? Residence::Host : Residence::Device;
  const bool reports = job.Get<bool>("ComputeReport");
  Simplified light;
  std::vector<ReportColumn> report;
  Block ratios;
  job.Run(
    [&](const Progress& progress)
    {
      if (const MeshArray& points = input.mesh[Attribute::Points]; home != OnHost)
      {
        // This waits for whatever is still writing the arrays.
        Packed({ points.device, 1, { 1, 1, 1, 1 }, { 1, 1, 1, 1 }, false, home, false });
      }
      Simplifier simplifier;
      simplifier.SetOptions(job.Options(home, home));
      light = simplifier.Run(input.mesh, settings, progress);
      if (reports)
      {
        report = ReportOnAny(light.mesh, Threads());
        ratios = MeasuredRatios(light.mesh);
      }
      MoveHome(light.mesh, home);
    });
  nb::dict result = job.Account(light.execution, { light.figures.warning });
  nb::dict exported = ExportMesh(light.mesh);
  if (reports)
  {
    AddRatios(ratios, light.mesh, exported);
  }
  report.push_back(DistanceColumn(light.figures.distance));
  result["mesh"] = exported;
  result["report"] = ExportColumns(report);
  result["origins"] = Origins{ std::move(light.pointOrigins), std::move(light.triangleOrigins) };
  return result;
}

nb::list Report(const nb::dict& arrays, const nb::dict& given)
{
  const MeshArgument input(arrays);
  std::vector<ReportColumn> report;
  Job(given).Run([&](const Progress&) { report = ReportOnAny(input.mesh, Threads()); });
  return ExportColumns(report);
}

void Write(
  const nb::bytes& path, const nb::dict& arrays, const TableRows& names, const nb::dict& given)
{
  const MeshArgument input(arrays);
  Job(given).Run(
    [&, name = PathOf(path)](const Progress& progress)
    {
      MeshFileOptions options;
      if (input.mesh.Has(Attribute::Sides))
      {
        options.labels = DescribeLabels(input.mesh, TablesOf(names)[0]);
      }
      WriteMesh(name, WeldForFile(name, input.mesh, {}).mesh, options, progress);
    });
}

nb::list CommandFor(const nb::bytes& path)
{
  nb::list words;
  for (const std::string& word : MesherCommand(PathOf(path)))
  {
    words.append(nb::bytes(word.data(), word.size()));
  }
  return words;
}

}

void BindMeshes(nb::module_& module)
{
  nb::class_<Origins>(module, "Origins")
    .def("at_points", AtPoints)
    .def("triangles", TriangleNumbers);
  module.def("simplify", Simplify);
  module.def("report", Report);
  module.def("write_mesh", Write);
  module.def("mesher_command", CommandFor);
  module.def("colour_of_label", ColourOfLabel);
}

}
