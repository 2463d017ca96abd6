// Measuring a specimen.
#include "Bindings.h"
#include "Results.h"

#include "Regions/Measure/Measurer.h"
#include "Regions/Measure/Painting.h"
#include "Streaming/ScanSlices.h"

namespace voxelcut::python
{
namespace
{

/// A Scan or an Image, or neither.
struct Source
{
  explicit Source(nb::handle given)
    : image(nb::isinstance<Image>(given) ? nb::cast<const Image*>(given) : nullptr)
    , scan(nb::isinstance<Scan>(given) ? nb::cast<Scan*>(given) : nullptr)
  {
  }

  std::unique_ptr<regions::Slices> Open(int time, int component) const
  {
    return image ? regions::SlicesOf(image->Component(component))
      : scan     ? SlicesOf(*scan, time, component)
                 : nullptr;
  }

  const Image* image;
  Scan* scan;
};

/// What a job says about its samples and its specimen.
class Inputs
{
public:
  Inputs(const Job& job, nb::handle source, nb::handle mask, nb::handle grey)
    : source_(source)
    , mask_(mask)
    , grey_(grey)
    , time_(job.Get<int>("TimeStep"))
    , component_(job.Get<int>("ArrayComponent"))
    , median_{ job.Get<int>("KernelSize"), job.Get<bool>("PerSlice") }
  {
    home = source_.image ? source_.image->home : OnHost;
    options = job.Options(OnHost, home);
    specimen = { job.Get<std::optional<double>>("Threshold"), job.Get<bool>("Invert"),
      static_cast<SpecimenKind>(job.Get<int>("Specimen")), job.Get<double>("EnvelopeRadius"),
      job.Get<std::optional<std::array<int, 6>>>("SpecimenBox"), job.Get<Triple>("Cylinder"),
      job.Get<int>("CylinderAxis") };
  }

  /// Without the lock.
  MeasureInput Open()
  {
    const Geometry geometry =
      source_.image ? source_.image->geometry : source_.scan->Layout().geometry;
    for (const Scan* other : { mask_.scan, grey_.scan })
    {
      if (other != nullptr && source_.scan != nullptr)
      {
        CheckSameGrid(source_.scan->Layout(), other->Layout());
      }
    }
    slices_ = { source_.Open(time_, component_), mask_.Open(0, 0), grey_.Open(0, 0) };
    filtered_ = median_.size != 0 ? Filtered(*slices_[0], median_, options) : nullptr;
    return { (filtered_ ? filtered_ : slices_[0]).get(), geometry, slices_[1].get(),
      slices_[2].get() };
  }

  nb::dict Account(const Job& job, const Measurement& measurement) const
  {
    std::vector<Note> warnings = measurement.warnings;
    warnings.emplace_back(source_.scan ? source_.scan->Warning() : "");
    nb::dict result = job.Account(measurement.execution, warnings);
    const auto unit = job.Get<std::string>("unit");
    nb::list figures;
    for (const Figure& figure : measurement.figures)
    {
      figures.append(nb::make_tuple(figure.name, figure.key, figure.title, figure.definition,
        static_cast<int>(figure.kind), figure.value, figure.Text(unit)));
    }
    result["figures"] = figures;
    result["text"] = measurement.Summary(unit);
    result["specimen"] = static_cast<int>(measurement.specimen);
    result["specimen_text"] = measurement.specimenText;
    return result;
  }

  int home;
  ExecutionOptions options;
  SpecimenRequest specimen;

private:
  Source source_, mask_, grey_;
  int time_, component_;
  MedianRequest median_;
  std::array<std::unique_ptr<regions::Slices>, 3> slices_;
  std::unique_ptr<regions::Slices> filtered_;
};

template <class T>
nb::object ExportValues(std::vector<T> values, const std::vector<std::size_t>& shape)
{
  values.reserve(1); // An empty array needs an address too.
  const auto owner = std::make_shared<std::vector<T>>(std::move(values));
  return Export(Block(owner, reinterpret_cast<std::byte*>(owner->data())), owner->data(), shape,
    nb::dtype<T>());
}

/// As ExportColumns, with arrays of rows in place of lists.
nb::list ExportLongColumns(std::vector<ReportColumn>& table)
{
  nb::list columns;
  for (auto& [name, key, kind, components, values] : table)
  {
    const std::vector<std::size_t> shape = { values.size() / components,
      std::size_t{ 0U + components } };
    columns.append(nb::make_tuple(
      name, key, static_cast<int>(kind), components, ExportValues(std::move(values), shape)));
  }
  return columns;
}

/// Its name, its values and their ranges.
nb::tuple ExportPainted(
  const Painted& painted, const std::vector<std::size_t>& shape, int home = OnHost)
{
  return nb::make_tuple(painted.name,
    Export(painted.values, painted.values.get(), shape, DtypeOf(painted.type), home),
    ExportRanges(painted.ranges));
}

nb::dict Measure(nb::handle source, nb::handle mask, nb::handle grey, const nb::dict& given)
{
  const Job job(given);
  Inputs inputs(job, source, mask, grey);
  const bool forVtk = job.Get<bool>("for_vtk");
  const MeasureRequest request = { inputs.specimen,
    static_cast<ObjectKind>(job.Get<int>("TableOf")), job.Get<std::int64_t>("MinimumVoxels"),
    job.Get<bool>("ComputeThickness"), forVtk || job.Get<bool>("numbers"),
    job.Get<bool>("sections") };
  const int column = job.Get<int>("ColorColumn");
  const bool meshes = job.Get<bool>("ComputeSurface");
  const LabelSettings form = SmoothFormOf(job);
  Measurement made;
  Index3 size{};
  std::vector<Painted> volumes;
  std::optional<ObjectSurface> surface;
  job.Run(
    [&](const Progress& progress)
    {
      const MeasureInput input = inputs.Open();
      size = input.samples->size;
      Measurer measurer;
      measurer.SetOptions(inputs.options);
      made = measurer.Measure(input, request, progress.Part(0, meshes ? 0.7 : 1));
      if (forVtk)
      {
        volumes.push_back(PaintColumn(made, column));
      }
      if (request.numbers)
      {
        Block& numbers = volumes.emplace_back(PaintNumbers(made)).values;
        numbers = MovedHome(numbers, sizeof(std::int32_t) * VoxelCount(size), OnHost, inputs.home);
      }
      if (meshes)
      {
        surface =
          MeshObjects(made, input.geometry, form, column, inputs.options, progress.Part(0.7, 1));
      }
    });
  nb::dict result = inputs.Account(job, made);
  result["objects"] = static_cast<int>(made.objects);
  result["table"] = ExportLongColumns(made.table);
  result["curves"] = ExportLongColumns(made.curves);
  nb::list sections;
  for (auto& [index, pixels, lengths, greys, contents] : made.sections)
  {
    const std::vector<std::size_t> shape(pixels.rbegin() + 1, pixels.rend());
    sections.append(nb::make_tuple(index, lengths, ExportValues(std::move(greys), shape),
      ExportValues(std::move(contents), shape)));
  }
  result["sections"] = sections;
  nb::list painted;
  for (const Painted& volume : volumes)
  {
    painted.append(ExportPainted(volume, { size.rbegin(), size.rend() }, inputs.home));
  }
  result["volumes"] = painted;
  if (surface)
  {
    result["mesh"] = ExportMesh(surface->mesh);
    result["on_triangles"] =
      nb::make_tuple(ExportPainted(surface->numbers, { surface->numbers.count, 1 }),
        ExportPainted(surface->column, { surface->column.count, 1 }));
  }
  return result;
}

nb::dict MapThickness(nb::handle source, nb::handle mask, const nb::dict& given)
{
  const Job job(given);
  Inputs inputs(job, source, mask, nb::none());
  const ThicknessRequest request = { inputs.specimen,
    static_cast<MeasuredPhase>(job.Get<int>("Phase")), job.Get<bool>("ComputeThickness"),
    job.Get<bool>("ComputeDistance") };
  ThicknessMaps maps;
  Index3 size{};
  job.Run(
    [&](const Progress& progress)
    {
      const MeasureInput input = inputs.Open();
      size = input.samples->size;
      Measurer measurer;
      measurer.SetOptions(inputs.options);
      maps = measurer.MapThickness(input, request, progress);
      for (Block* map : { &maps.thickness, &maps.distance })
      {
        *map =
          *map ? MovedHome(*map, sizeof(float) * VoxelCount(size), OnHost, inputs.home) : nullptr;
      }
    });
  nb::dict result = inputs.Account(job, maps.measurement);
  nb::list volumes;
  for (const auto& [name, map] :
    { std::pair("Thickness", maps.thickness), std::pair("Distance", maps.distance) })
  {
    if (map)
    {
      volumes.append(nb::make_tuple(
        name, ExportVolume(map, size, 1, nb::dtype<float>(), inputs.home), nb::none()));
    }
  }
  result["volumes"] = volumes;
  return result;
}

}

void BindMeasures(nb::module_& module)
{
  module.def("measure", Measure, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg());
  module.def("thickness", MapThickness, nb::arg(), nb::arg().none(), nb::arg());
}

}
