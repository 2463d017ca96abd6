#include "Pipeline/vtkVoxelCutEditorRun.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Conversion/vtkVoxelCutDescription.h"
#include "Conversion/vtkVoxelCutLabels.h"
#include "Conversion/vtkVoxelCutMeshOutput.h"
#include "Pipeline/vtkVoxelCutGuard.h"
#include "Pipeline/vtkVoxelCutScatter.h"
#include "Pipeline/vtkVoxelCutUpdate.h"
#include "vtkGPUSegmentation.h"

#include "Core/JobScope.h"

#include <vtkPolyData.h>

namespace vtkVoxelCut
{
namespace
{

constexpr const char* ArrayName = "Labels";

/// An editor's labels, GrabCut's mask, or else the active scalars.
Samples LabelsOf(vtkAlgorithm* filter, vtkImageData* image)
{
  for (const char* name : { ArrayName, "Mask", "" })
  {
    for (const int place : { vtkDataObject::POINT, vtkDataObject::CELL })
    {
      vtkDataSetAttributes* arrays = image->GetAttributes(place);
      if (vtkDataArray* array = *name ? arrays->GetArray(name) : arrays->GetScalars())
      {
        return CheckedSamples(filter, 1, image, array, place);
      }
    }
  }
  throw voxelcut::InvalidInput(
    "The label map has no active scalars. Check that it was read whole.");
}

}

void EditorRun::Start(const voxelcut::ExecutionOptions& options)
{
  this->Editor.SetOptions(options);
  this->SurfaceOnDevice.reset();
  this->Report = {};
  this->Labels.clear();
  this->Images = 0;
  this->HasScan = false;
}

std::optional<voxelcut::editing::GivenLabels> EditorRun::FetchLabelMap(
  const SplitImage& image, vtkInformation* info, const Piece& piece)
{
  if (!info || !this->Stored.empty())
  {
    return std::nullopt;
  }
  const Update update(info, piece, voxelcut::Everything,
    [&](vtkImageData* each) { return LabelsOf(this->Filter, each); });
  const std::vector<SplitImage> maps = update.Images();
  const SplitImage& map = Counterpart(image, maps, "label map");
  const Part* near = map.Leader() == image.Leader() ? &map.Parts.front() : nullptr;
  const Samples samples =
    this->LabelMap.Gatherer.Fetch(map, { { image.Leader(), map.Bounds, near } }).front();
  std::optional<voxelcut::editing::GivenLabels> given;
  image.Processes.Together(
    [&]
    {
      if (image.IsLeader())
      {
        this->LabelMap.Set(samples, 0);
        this->LabelMap.Array = samples.Array;
        vtkFieldData* fields = (near ? near->Source : samples).Image->GetFieldData();
        given = { this->LabelMap.Volume, this->LabelMap.Geometry,
          LabelTablesOf(samples.Array->GetName(), fields)[0] };
      }
    });
  return given;
}

vtkSmartPointer<vtkDataObject> EditorRun::MakeSurfaces(const voxelcut::Progress& progress)
{
  voxelcut::LabelSettings form;
  form.smoothing = this->Filter->GetSmoothing();
  form.attributes = { voxelcut::Attribute::Sides, voxelcut::Attribute::Colours,
    voxelcut::Attribute::Normals };
  PrepareForOutput(form);
  const voxelcut::LabelSurfaces surfaces = this->Editor.Surfaces(form, progress);
  this->SurfaceOnDevice = surfaces.mesh.deviceStorage;
  this->Report.Include(surfaces.execution);
  this->Labels = this->Labels.empty() ? surfaces.labels : this->Labels;
  return WallsOf(surfaces);
}

void EditorRun::Edit(const SplitImage& image, vtkInformation* labelMap, const Piece& piece,
  const voxelcut::Progress& progress)
{
  ++this->Images;
  this->HasScan = false;
  const Samples samples = this->Scan.Gatherer.Gather(image, image.Bounds);
  const auto start = this->FetchLabelMap(image, labelMap, piece);
  vtkSmartPointer<vtkDataArray> labels;
  const auto edit = [&]
  {
    this->Scan.Set(samples, this->Filter->GetArrayComponent());
    this->Scan.Array = samples.Array;
    this->Editor.SetScan(this->Scan.Volume, this->Scan.Geometry, start);
    this->HasScan = true;
    this->Editor.Follow(this->Stored, this->Edits, progress.Part(0, 0.7));
    if (const voxelcut::ExecutionReport cuts = this->Editor.TakeReport(); !cuts.stages.empty())
    {
      this->Report.Include(cuts);
    }
    // The host would otherwise wait for a GPU's surfaces with nothing to do.
    auto painting =
      voxelcut::JobScope::Start([this] { return voxelcut::PaintLabels(this->Editor.Map()); });
    const auto surfaces =
      this->Filter->GetComputeSurface() ? this->MakeSurfaces(progress.Part(0.7, 1)) : nullptr;
    const voxelcut::PaintedLabels painted = voxelcut::JobScope::Await(painting);
    labels = ArrayOver(
      painted.values, this->Scan.Volume.SampleCount(), ToVTKType(painted.type), ArrayName);
    Describe(labels, { painted.ranges });
    image.Parts.front().Local->Outputs[1] = surfaces;
  };
  image.Processes.Together([&] { image.IsLeader() ? edit() : void(); });

  PassImages(image);
  const int type =
    image.Processes.Joined(std::vector<int>(labels ? 1 : 0, labels ? labels->GetDataType() : 0))
      .front();
  Scatter(image, labels, image.SamplesIn(image.Bounds), type, ArrayName);
  for (const Part& part : image.Parts)
  {
    if (part.Local)
    {
      vtkDataObject* output = part.Local->Outputs[0];
      output->GetAttributes(part.Source.Place())->SetActiveScalars(ArrayName);
      image.IsLeader()
        ? AddLabelTables({ { 0, this->Editor.Map().Table() } }, ArrayName, output->GetFieldData())
        : void();
    }
  }
}

const voxelcut::editing::ObjectMap* EditorRun::CatchUp()
{
  this->Failure.clear();
  if (!this->HasScan)
  {
    return nullptr;
  }
  try
  {
    const voxelcut::JobScope job(
      [](double /*fraction*/) { return true; }, this->Filter->GetNumberOfThreads());
    this->Editor.Follow(this->Stored, this->Edits);
    return &this->Editor.Map();
  }
  catch (const std::exception& error)
  {
    this->Failure = Worded(error);
    return nullptr;
  }
}

std::string EditorRun::Snapshot()
{
  return this->Images == 1 && this->CatchUp() ? this->Editor.Store() : "";
}

std::string EditorRun::Table()
{
  const bool hasMap = this->CatchUp() != nullptr;
  return voxelcut::TableOf(hasMap ? &this->Editor.Map() : nullptr,
    hasMap ? Worded(this->Editor.Remark()) : "", this->Failure);
}

}
