#include "Pipeline/vtkVoxelCutLabelRun.h"

#include "Conversion/vtkVoxelCutDescription.h"
#include "Conversion/vtkVoxelCutMeshOutput.h"
#include "Pipeline/vtkVoxelCutGuard.h"
#include "vtkGPULabelSurfaces.h"

#include <vtkInformation.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPolyData.h>

#include <cstring>

namespace vtkVoxelCut
{

voxelcut::LabelSettings LabelRun::Settings(const Samples& samples) const
{
  vtkGPULabelSurfaces* filter = this->Filter;
  voxelcut::LabelSettings settings;
  settings.choice = voxelcut::labels::ChoiceOf(filter->GetLabels(), filter->GetMergeLabels());
  settings.smoothing = filter->GetSmoothing();
  settings.speckVolume = filter->GetSpeckVolume();
  settings.improve = filter->GetImproveTriangles() != 0;
  settings.split = filter->GetComputeBlocks() != 0;
  settings.report = filter->GetComputeReport() != 0;
  settings.attributes = { voxelcut::Attribute::Sides, voxelcut::Attribute::Colours };
  settings.attributes.Set(voxelcut::Attribute::Normals, filter->GetComputeNormals() != 0);
  if (filter->GetOutputPointsPrecision() != vtkAlgorithm::DEFAULT_PRECISION)
  {
    settings.precision = filter->GetOutputPointsPrecision() == vtkAlgorithm::SINGLE_PRECISION
      ? voxelcut::Precision::Single
      : voxelcut::Precision::Double;
  }
  Warn(filter,
    settings.NameLabels(LabelTablesOf(samples.Array->GetName(), samples.Image->GetFieldData()),
      filter->GetArrayComponent(), filter->GetColorTable() ? filter->GetColorTable() : ""));
  PrepareForOutput(settings);
  return settings;
}

void LabelRun::Start(const voxelcut::ExecutionOptions& options)
{
  this->Mesher.SetOptions(options);
  this->SurfaceOnDevice.reset();
  this->Report = {};
  this->Labels.clear();
}

void LabelRun::Mesh(
  const SplitImage& image, vtkMultiBlockDataSet* parts, const voxelcut::Progress& progress)
{
  const Samples samples = this->ImageFetcher.Gather(image, image.Bounds);
  const Part& leading = image.Parts.front();
  voxelcut::LabelSurfaces surfaces;
  std::vector<char> names;
  const auto mesh = [&]
  {
    this->Input.Set(samples, this->Filter->GetArrayComponent());
    surfaces = this->Mesher.Run(
      this->Input.Volume, this->Input.Geometry, this->Settings(leading.Source), progress);
    leading.Local->Outputs[0] = WallsOf(surfaces);
    this->SurfaceOnDevice = surfaces.mesh.deviceStorage;
    this->Report.Include(surfaces.execution);
    this->Labels = this->Labels.empty() ? surfaces.labels : this->Labels;
    Warn(this->Filter, surfaces.warning);
    for (std::size_t i = 0; i < surfaces.parts.size(); ++i)
    {
      const std::string& name = surfaces.labels[i].name;
      names.insert(names.end(), name.c_str(), name.c_str() + std::strlen(name.c_str()) + 1);
    }
  };
  image.Processes.Together([&] { image.IsLeader() ? mesh() : void(); });

  // Every rank has the same blocks, and all but the leader's are empty.
  names = image.Processes.Joined(names);
  const voxelcut::Threads threads;
  for (std::size_t at = 0, i = 0; at < names.size(); at += std::strlen(&names[at]) + 1, ++i)
  {
    const unsigned block = parts->GetNumberOfBlocks();
    const auto part = image.IsLeader() ? PartOf(surfaces, i) : nullptr;
    parts->SetBlock(block, part);
    parts->GetMetaData(block)->Set(vtkCompositeDataSet::NAME(), &names[at]);
    if (part)
    {
      Publish(part, threads);
    }
  }
}

}
