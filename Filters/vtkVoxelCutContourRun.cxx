#include "vtkVoxelCutContourRun.h"

#include "vtkGPUMarchingCubes.h"
#include "vtkVoxelCutMeshOutput.h"
#include "vtkVoxelCutMeshReport.h"

#include "Isosurface/SampleSurvey.h"
#include "Mesh/Subset.h"

#include <vtkPolyData.h>

#include <cmath>

namespace vtkVoxelCut
{

using voxelcut::Attribute;
using voxelcut::Region;

bool ContourRun::Surveys() const
{
  return this->Filter->GetComputeReport() || SpeckFilterOf(this->Filter).DropsAny();
}

int ContourRun::Margin() const
{
  // Cell data needs one layer for the cubes across a seam, and one for their gradients.
  return 2 + (this->Filter->GetImproveTriangles() ? voxelcut::ImprovementReach : 0);
}

void ContourRun::Start(const voxelcut::ExecutionOptions& options)
{
  this->Extractor.SetOptions(options);
  this->SurfaceOnDevice.reset();
  this->Report = {};
  this->Divides = false;
  this->UndividedSamples.clear();
  this->TrianglesKept = 0;
}

voxelcut::IsosurfaceRequest ContourRun::WholeRequest(const SplitImage& image) const
{
  vtkGPUMarchingCubes* filter = this->Filter;
  const Region samples = image.SamplesIn(image.Whole);
  const Region region = voxelcut::WholeRegion(samples.Size(), filter->GetCloseSurface() != 0);
  voxelcut::IsosurfaceRequest request;
  request.isovalues.assign(
    filter->GetValues(), filter->GetValues() + filter->GetNumberOfContours());
  request.region = region;
  request.geometry = image.GeometryOf(samples);
  CheckRequest(samples.Size(), request);
  const bool single = filter->GetOutputPointsPrecision() == vtkAlgorithm::DEFAULT_PRECISION
    ? SinglePrecisionSuffices(request.geometry, region)
    : filter->GetOutputPointsPrecision() == vtkAlgorithm::SINGLE_PRECISION;
  request.precision = single ? voxelcut::Precision::Single : voxelcut::Precision::Double;
  request.structure = static_cast<voxelcut::Structure>(filter->GetAccelerationStructure());
  request.attributes.Set(Attribute::Normals, filter->GetComputeNormals() != 0);
  request.attributes.Set(Attribute::Gradients, filter->GetComputeGradients() != 0);
  request.attributes.Set(Attribute::Scalars, filter->GetComputeScalars() != 0);
  request.improve = filter->GetImproveTriangles() != 0;
  request.capBlanks = filter->GetCloseSurface() != 0;
  if (this->Surveys())
  {
    AskForSurvey(request);
  }
  PrepareForOutput(request);
  return request;
}

/// A part is improved together with the cubes around it, which are then cut off.
Region ContourRun::RegionFor(const SplitImage& image, const Boxes& cubes) const
{
  const int reach = this->Filter->GetImproveTriangles() ? voxelcut::ImprovementReach : 0;
  return CornersOf(
    Shared(Padded(BoundsOf(cubes), reach), image.Cubes(this->Filter->GetCloseSurface() != 0)));
}

void ContourRun::Contour(
  const SplitImage& image, const Region& wanted, const voxelcut::Progress& progress)
{
  image.Processes.Together([&] { this->WholeRequest(image); });
  std::vector<Boxes> shares = image.ShareCubes(wanted, this->Filter->GetCloseSurface() != 0);
  for (std::size_t i = 1; this->Surveys() && i < shares.size(); ++i)
  {
    const Boxes share = std::exchange(shares[i], {});
    shares[0].insert(shares[0].end(), share.begin(), share.end());
  }
  std::vector<Order> orders;
  for (std::size_t i = 0; i < shares.size(); ++i)
  {
    // One sample for the gradients, and one to see whether blanked cells surround that.
    const int margin = image.Blanks.CellFlags != 0 ? 2 : 1;
    const Part& part = image.Parts[i];
    orders.push_back(
      { part.Rank, image.PointsOf(Padded(this->RegionFor(image, shares[i]), margin)), &part });
  }
  const std::vector<Samples> samples =
    this->Neighbours.Fetch(image, orders, this->Filter->GetInterpolateAttributes() != 0);
  std::vector<std::uint64_t> counts(this->Filter->GetNumberOfContours());
  image.Processes.Together(
    [&]
    {
      for (std::size_t i = 0; i < samples.size(); ++i)
      {
        if (samples[i].Image)
        {
          this->ContourPart(image, image.Parts[i], samples[i], shares[i], counts,
            progress.Share(i, samples.size()));
        }
      }
    });
  // Of a sub-extent, nothing can be said.
  this->Divides = this->Divides || !(wanted == Everything);
  this->Judge(image, counts);
}

void ContourRun::ContourPart(const SplitImage& image, const Part& part, const Samples& samples,
  const Boxes& cubes, std::vector<std::uint64_t>& counts, const voxelcut::Progress& progress)
{
  vtkGPUMarchingCubes* filter = this->Filter;
  this->Input.Set(samples, filter->GetArrayComponent());
  const Region held = samples.Region();
  const Region region = this->RegionFor(image, cubes);
  Boxes foreign = { CellsOf(region) };
  std::for_each(cubes.begin(), cubes.end(), [&](const Region& box) { Take(foreign, box); });
  const bool attributes = filter->GetInterpolateAttributes() &&
    samples.Image->GetAttributes(vtkDataObject::POINT)->GetNumberOfArrays() +
        samples.Image->GetAttributes(vtkDataObject::CELL)->GetNumberOfArrays() >
      1;
  voxelcut::IsosurfaceRequest request = this->WholeRequest(image);
  request.region = Within(held, region);
  request.geometry = this->Input.Geometry;
  request.attributes.Set(Attribute::Sources, attributes);
  request.attributes.Set(Attribute::Cells, attributes || !foreign.empty());
  if (request.improve)
  {
    request.slab.firstSample = Within(image.SamplesIn(image.Whole), held.first);
  }

  voxelcut::Mesh mesh = this->Extractor.Extract(this->Input.Volume, request, progress);
  this->Report.Include(this->Extractor.Report());
  voxelcut::StageClock clock(this->Report.stages);
  const voxelcut::Threads threads;
  if (!foreign.empty())
  {
    KeepTriangles(mesh,
      [&](std::size_t triangle)
      {
        const voxelcut::Index3 start =
          CellStart(mesh, mesh.Host<std::int64_t>(Attribute::Cells)[triangle]);
        const voxelcut::Index3 cube = From(held, { start, start }).first;
        return std::any_of(
          cubes.begin(), cubes.end(), [&](const Region& box) { return Contains(box, cube); });
      });
  }
  for (std::size_t i = 0; i < counts.size(); ++i)
  {
    counts[i] += mesh.owned[i].Size().triangles;
  }

  const auto output = vtkSmartPointer<vtkPolyData>::New();
  output->GetFieldData()->PassData(part.Source.Image->GetFieldData());
  if (this->Surveys())
  {
    const auto reports = SurveyMesh(mesh, SpeckFilterOf(filter), threads);
    if (filter->GetComputeReport())
    {
      AddReports(reports, request.isovalues, output);
      AddRatios(mesh, threads, output);
    }
    clock.Lap("survey");
  }
  SetMesh(mesh, output);
  if (filter->GetComputeScalars())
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
}

void ContourRun::Judge(const SplitImage& image, const std::vector<std::uint64_t>& ownCounts)
{
  const std::vector<std::uint64_t> all = image.Processes.Joined(ownCounts);
  const std::uint64_t box = this->Filter->GetCloseSurface()
    ? voxelcut::TrianglesOfWholeBox(image.SamplesIn(image.Whole).Size())
    : 0;
  for (std::size_t isovalue = 0; isovalue < ownCounts.size(); ++isovalue)
  {
    std::uint64_t total = 0;
    for (std::size_t i = isovalue; i < all.size(); i += ownCounts.size())
    {
      total += all[i];
    }
    this->Divides = this->Divides || (total != 0 && total != box);
  }
  if (this->Divides || ownCounts.empty())
  {
    return;
  }
  // No sample lies on either side of NaN, so this survey sees them all.
  voxelcut::SampleSurvey survey(std::nan(""), voxelcut::VoxelCount(image.Bounds.Size()));
  image.Processes.Together(
    [&]
    {
      for (const Part& part : image.Parts)
      {
        if (ImageInput input; part.Local)
        {
          input.Set(part.Source, this->Filter->GetArrayComponent());
          survey.Include(input.Volume, voxelcut::Threads());
        }
      }
    });
  const std::vector<double> samples = image.Processes.Joined(survey.Samples());
  this->UndividedSamples.insert(this->UndividedSamples.end(), samples.begin(), samples.end());
}

voxelcut::Note ContourRun::Verdict() const
{
  const voxelcut::SpeckFilter specks = SpeckFilterOf(this->Filter);
  if (this->Divides || this->UndividedSamples.empty())
  {
    const bool ran = this->Report.backend != voxelcut::Backend::Automatic;
    return ran && this->Divides && specks.DropsAny() && this->TrianglesKept == 0
      ? specks.WhyNothingIsLeft()
      : voxelcut::Note();
  }
  const std::vector<double>& samples = this->UndividedSamples;
  voxelcut::SampleSurvey survey(this->Filter->GetValue(0), samples.size());
  survey.Include(
    { samples.data(), voxelcut::ScalarType::Float64, { static_cast<int>(samples.size()), 1, 1 } },
    voxelcut::Threads());
  return survey.Verdict();
}

}
