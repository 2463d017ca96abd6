#include "Pipeline/vtkVoxelCutContourRun.h"

#include "Conversion/vtkVoxelCutMeshOutput.h"
#include "Conversion/vtkVoxelCutMeshReport.h"
#include "vtkGPUMarchingCubes.h"

#include <vtkPolyData.h>

namespace vtkVoxelCut
{

using voxelcut::Attribute;
using voxelcut::Region;

voxelcut::ContourSettings ContourRun::Settings() const
{
  vtkGPUMarchingCubes* filter = this->Filter;
  voxelcut::IsosurfaceRequest request;
  request.isovalues.assign(
    filter->GetValues(), filter->GetValues() + filter->GetNumberOfContours());
  if (filter->GetOutputPointsPrecision() != vtkAlgorithm::DEFAULT_PRECISION)
  {
    request.precision = filter->GetOutputPointsPrecision() == vtkAlgorithm::SINGLE_PRECISION
      ? voxelcut::Precision::Single
      : voxelcut::Precision::Double;
  }
  request.structure = static_cast<voxelcut::Structure>(filter->GetAccelerationStructure());
  request.attributes.Set(Attribute::Normals, filter->GetComputeNormals() != 0);
  request.attributes.Set(Attribute::Gradients, filter->GetComputeGradients() != 0);
  request.attributes.Set(Attribute::Scalars, filter->GetComputeScalars() != 0);
  request.improve = filter->GetImproveTriangles() != 0;
  PrepareForOutput(request);
  return { request, filter->GetCloseSurface() != 0, filter->GetComputeReport() != 0,
    SpeckFilterOf(filter) };
}

int ContourRun::Margin() const
{
  // Cell data needs one layer for the cubes across a seam, and one for their gradients.
  return 2 + (this->Filter->GetImproveTriangles() ? voxelcut::ImprovementReach : 0);
}

void ContourRun::Start(const voxelcut::ExecutionOptions& options)
{
  this->Contourer.SetOptions(options);
  this->SurfaceOnDevice.reset();
  this->Report = {};
  this->Judge = {};
  this->TrianglesKept = 0;
}

void ContourRun::Contour(
  const SplitImage& image, const Region& wanted, const voxelcut::Progress& progress)
{
  const voxelcut::ContourSettings settings = this->Settings();
  const Region whole = image.SamplesIn(image.Whole);
  image.Processes.Together([&] { settings.ForWhole(whole.Size(), image.GeometryOf(whole)); });
  std::vector<voxelcut::ContourShare> shares;
  for (const std::vector<Region>& cubes : image.ShareCubes(wanted, settings.closed))
  {
    shares.push_back({ whole, image.GeometryOf(whole), {}, image.Cubes(settings.closed) });
    std::vector<Region>& taker = (settings.Surveys() ? shares.front() : shares.back()).cubes;
    taker.insert(taker.end(), cubes.begin(), cubes.end());
  }
  std::vector<Order> orders;
  for (std::size_t i = 0; i < shares.size(); ++i)
  {
    // One sample for the gradients, and one to see whether blanked cells surround that.
    const int margin = image.Blanks.CellFlags != 0 ? 2 : 1;
    const Part& part = image.Parts[i];
    orders.push_back(
      { part.Rank, image.PointsOf(Padded(shares[i].Contoured(settings), margin)), &part });
  }
  const std::vector<Samples> samples =
    this->Neighbours.Fetch(image, orders, this->Filter->GetInterpolateAttributes() != 0);
  std::vector<std::uint64_t> triangles;
  image.Processes.Together(
    [&]
    {
      for (std::size_t i = 0; i < samples.size(); ++i)
      {
        if (samples[i].Image)
        {
          const auto made = this->ContourPart(
            image.Parts[i], samples[i], shares[i], progress.Share(i, samples.size()));
          triangles.insert(triangles.end(), made.begin(), made.end());
        }
      }
    });
  if (!(wanted == voxelcut::Everything))
  {
    this->Judge.Excuse();
  }
  this->ShowToJudge(image, triangles);
}

std::vector<std::uint64_t> ContourRun::ContourPart(const Part& part, const Samples& samples,
  const voxelcut::ContourShare& share, const voxelcut::Progress& progress)
{
  this->Input.Set(samples, this->Filter->GetArrayComponent());
  const bool attributes = this->Filter->GetInterpolateAttributes() &&
    samples.Image->GetAttributes(vtkDataObject::POINT)->GetNumberOfArrays() +
        samples.Image->GetAttributes(vtkDataObject::CELL)->GetNumberOfArrays() >
      1;
  voxelcut::ContourSettings settings = this->Settings();
  settings.surface.attributes.Set(Attribute::Sources, attributes);
  settings.surface.attributes.Set(Attribute::Cells, attributes);
  const auto [mesh, reports, triangles, execution] = this->Contourer.RunShare(
    this->Input.Volume, this->Input.Geometry, samples.Region(), share, settings, progress);
  this->Report.Include(execution);

  const voxelcut::Threads threads;
  const auto output = vtkSmartPointer<vtkPolyData>::New();
  output->GetFieldData()->PassData(part.Source.Image->GetFieldData());
  if (settings.report)
  {
    AddColumns(ReportTable(reports, settings.surface.isovalues), output->GetFieldData());
    AddRatios(mesh, threads, output);
  }
  SetMesh(mesh, output);
  if (mesh.Has(Attribute::Scalars))
  {
    SetScalars(mesh, this->Input.VTKType, samples.Array->GetName(), output);
  }
  if (attributes)
  {
    AddAttributes(mesh, samples, threads, output);
  }
  part.Local->Outputs[0] = output;
  this->SurfaceOnDevice = mesh.deviceStorage;
  this->TrianglesKept += mesh.counts.triangles;
  return triangles;
}

void ContourRun::ShowToJudge(
  const SplitImage& image, const std::vector<std::uint64_t>& ownTriangles)
{
  const std::vector<std::uint64_t> all = image.Processes.Joined(ownTriangles);
  std::vector<std::uint64_t> totals(this->Filter->GetNumberOfContours());
  for (std::size_t i = 0; i < all.size(); ++i)
  {
    totals[i % totals.size()] += all[i];
  }
  this->Judge.Count(
    totals, image.SamplesIn(image.Whole).Size(), this->Filter->GetCloseSurface() != 0);
  if (!this->Judge.NeedsSamples())
  {
    return;
  }
  std::vector<double> samples;
  image.Processes.Together(
    [&]
    {
      for (const Part& part : image.Parts)
      {
        if (ImageInput input; part.Local)
        {
          input.Set(part.Source, this->Filter->GetArrayComponent());
          const std::vector<double>& some =
            this->Contourer.SamplesOf(input.Volume, voxelcut::VoxelCount(image.Bounds.Size()));
          samples.insert(samples.end(), some.begin(), some.end());
        }
      }
    });
  this->Judge.Include(image.Processes.Joined(samples));
}

voxelcut::Note ContourRun::Verdict() const
{
  const bool ran = this->Report.backend != voxelcut::Backend::Automatic;
  return ran ? this->Judge.Verdict(this->Settings(), this->TrianglesKept) : voxelcut::Note();
}

}
