#include "Pipeline/vtkVoxelCutSpecimenRun.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Conversion/vtkVoxelCutMeshReport.h"
#include "Pipeline/vtkVoxelCutGuard.h"
#include "Pipeline/vtkVoxelCutScatter.h"
#include "vtkVoxelCutSpecimenFilter.h"

namespace vtkVoxelCut
{
namespace
{

/// A figure and its value, or an array and its type, as the leader tells the other ranks.
struct Named
{
  Named() = default;
  Named(const std::string& name, double value)
    : Value(value)
  {
    name.copy(this->Name, sizeof(this->Name) - 1);
  }

  char Name[40] = {};
  double Value = 0;
};

voxelcut::SpecimenRequest RequestOf(vtkVoxelCutSpecimenFilter* filter)
{
  voxelcut::SpecimenRequest request;
  if (!std::isnan(filter->GetThreshold()))
  {
    request.threshold = filter->GetThreshold();
  }
  request.invert = filter->GetInvert() != 0;
  request.kind = static_cast<voxelcut::SpecimenKind>(filter->GetSpecimen());
  request.envelopeRadius = filter->GetEnvelopeRadius();
  std::array<int, 6> box{};
  filter->GetSpecimenBox(box.data());
  if (box != voxelcut::ToExtent(voxelcut::Nothing))
  {
    request.box = box;
  }
  filter->GetCylinder(request.cylinder.data());
  request.cylinderAxis = filter->GetCylinderAxis();
  return request;
}

bool IsName(const char* name)
{
  return name && *name;
}

/// Another array beside the samples, or null without a name.
std::unique_ptr<voxelcut::regions::Slices> SlicesBeside(
  Samples samples, const char* name, ImageInput& input)
{
  if (!IsName(name))
  {
    return nullptr;
  }
  const vtkIdType count = samples.Array->GetNumberOfTuples();
  samples.Array = samples.Image->GetAttributes(samples.Place())->GetArray(name);
  if (!samples.Array || samples.Array->GetNumberOfTuples() != count)
  {
    throw voxelcut::InvalidInput(voxelcut::Message("The input has no array \"", name,
      "\" beside its samples. Append Attributes brings one in from another image."));
  }
  input.Set(samples, 0);
  return voxelcut::regions::SlicesOf(input.Volume);
}

}

SpecimenRun::SpecimenRun(vtkVoxelCutSpecimenFilter* filter)
  : Filter(filter)
{
}

void SpecimenRun::Start(const voxelcut::ExecutionOptions& options)
{
  this->Measurer.SetOptions(options);
  this->Report = {};
  this->Summary.clear();
  this->Figures.clear();
  this->Table->Initialize();
  this->Images = 0;
}

SpecimenRun::Result SpecimenRun::ComputeOn(
  const Samples& samples, const voxelcut::Progress& progress)
{
  ImageInput inputs[3];
  inputs[0].Set(samples, this->Filter->GetArrayComponent());
  const auto slices = voxelcut::regions::SlicesOf(inputs[0].Volume);
  const auto mask = SlicesBeside(samples, this->Filter->GetSpecimenMask(), inputs[1]);
  const auto grey = SlicesBeside(samples, this->GreyName(), inputs[2]);
  Result result = this->Compute({ slices.get(), inputs[0].Geometry, mask.get(), grey.get() },
    RequestOf(this->Filter), progress);
  this->Report.Include(result.Measurement.execution);
  for (const voxelcut::Note& warning : result.Measurement.warnings)
  {
    Warn(this->Filter, warning);
  }
  this->AddRows(result.Measurement);
  return result;
}

/// Those of a group's later images follow the first one's, and the column Image tells them apart.
void SpecimenRun::AddRows(const voxelcut::Measurement& measurement)
{
  vtkDataSetAttributes* columns = this->Table->GetRowData();
  const vtkIdType before = this->Table->GetNumberOfRows();
  if (columns->GetNumberOfArrays() == 0)
  {
    AddColumns(measurement.table, columns);
    AddColumns(measurement.curves, this->Table->GetFieldData());
    return;
  }
  vtkNew<vtkFieldData> more;
  AddColumns(measurement.table, more);
  const vtkIdType count = more->GetNumberOfTuples();
  if (!columns->HasArray("Image"))
  {
    columns->AddArray(Allocate(VTK_INT, "Image", 1, before));
    columns->GetArray("Image")->Fill(0);
  }
  more->AddArray(Allocate(VTK_INT, "Image", 1, count));
  more->GetArray("Image")->Fill(this->Images);
  for (int i = columns->GetNumberOfArrays() - 1; i >= 0; --i)
  {
    vtkDataArray* added = more->GetArray(columns->GetArrayName(i));
    added ? columns->GetArray(i)->InsertTuples(before, count, 0, added) : columns->RemoveArray(i);
  }
}

void SpecimenRun::Measure(const SplitImage& image, const voxelcut::Progress& progress)
{
  const bool allArrays = IsName(this->Filter->GetSpecimenMask()) || IsName(this->GreyName());
  const Samples samples = Fetcher().Gather(image, image.Bounds, allArrays);
  Result result;
  std::vector<Named> arrays;
  std::vector<Named> figures;
  std::string summary;
  const auto compute = [&]
  {
    result = this->ComputeOn(samples, progress);
    image.Parts.front().Local->Outputs[1] = result.Surface;
    summary = result.Measurement.Summary("");
    for (vtkDataArray* array : result.Arrays)
    {
      arrays.emplace_back(array->GetName(), array->GetDataType());
    }
    for (const voxelcut::Figure& figure : result.Measurement.figures)
    {
      figures.emplace_back(figure.name, figure.value);
    }
  };
  image.Processes.Together([&] { image.IsLeader() ? compute() : void(); });

  const std::vector<char> text =
    image.Processes.Joined(std::vector(summary.begin(), summary.end()));
  this->Summary += (this->Images++ > 0 ? "\n\n" : "") + std::string(text.begin(), text.end());
  figures = image.Processes.Joined(figures);
  std::vector<voxelcut::ReportColumn> fields;
  for (const Named& figure : figures)
  {
    this->Figures.emplace(figure.Name, figure.Value);
    fields.push_back({ figure.Name, "", voxelcut::ReportColumn::Kind::Real, 1, { figure.Value } });
  }
  PassImages(image);
  arrays = image.Processes.Joined(arrays);
  for (std::size_t i = 0; i < arrays.size(); ++i)
  {
    Scatter(image, image.IsLeader() ? result.Arrays[i] : nullptr, image.SamplesIn(image.Bounds),
      static_cast<int>(arrays[i].Value), arrays[i].Name);
  }
  for (const Part& part : image.Parts)
  {
    if (part.Local)
    {
      vtkDataObject* output = part.Local->Outputs[0];
      AddColumns(fields, output->GetFieldData());
      output->GetAttributes(part.Source.Place())->SetActiveScalars(arrays.front().Name);
    }
  }
}

}
