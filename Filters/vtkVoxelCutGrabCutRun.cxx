#include "vtkVoxelCutGrabCutRun.h"

#include "vtkGPUGrabCut.h"
#include "vtkVoxelCutArrays.h"
#include "vtkVoxelCutDescription.h"
#include "vtkVoxelCutGrabCutInput.h"
#include "vtkVoxelCutGuard.h"
#include "vtkVoxelCutMeshOutput.h"

#include "Segmentation/Outline.h"

#include <vtkMatrix3x3.h>

#include <cmath>

namespace vtkVoxelCut
{
namespace
{

using voxelcut::Region;

vtkSmartPointer<vtkDataArray> MakeMask(
  const voxelcut::Volume& volume, const voxelcut::Segmentation& result)
{
  auto mask = Allocate(VTK_UNSIGNED_CHAR, "Mask", 1, 0);
  const auto storage = voxelcut::PooledArray<std::uint8_t>(volume.SampleCount());
  Adopt(mask, storage.Data(), static_cast<vtkIdType>(volume.SampleCount()), storage.Share());
  PasteMask(result, volume.size, storage.Data(), voxelcut::Threads());
  const std::uint8_t ends[2] = { result.objectVoxels == volume.SampleCount(),
    result.objectVoxels > 0 };
  voxelcut::Ranges ranges(voxelcut::ScalarType::UInt8, 1);
  ranges.Include(ends, 2);
  Describe(mask, { ranges });
  return mask;
}

/// Adds to each part's output its share of an array that the leader has for `held`, and zero
/// beyond.
void Scatter(
  const SplitImage& image, vtkDataArray* onLeader, const Region& held, int type, const char* name)
{
  const int place = image.OnCells() ? vtkDataObject::CELL : vtkDataObject::POINT;
  const auto width = static_cast<std::size_t>(vtkDataArray::GetDataTypeSize(type));
  const auto isReady = [&](const Part& part)
  { return &part == &image.Parts.front() && image.SamplesIn(part.Points) == held; };
  image.Processes.Together(
    [&]
    {
      for (const Part& part : image.Parts)
      {
        vtkSmartPointer<vtkDataArray> array = onLeader;
        if (part.Local && !isReady(part))
        {
          array = Allocate(type, name, 1, part.Source.Array->GetNumberOfTuples());
          std::memset(Values(array), 0, array->GetNumberOfValues() * width);
        }
        if (part.Local)
        {
          part.Local->Outputs[0]->GetAttributes(place)->AddArray(array);
        }
      }
    });
  for (const Part& part : image.Parts)
  {
    const Region samples = image.SamplesIn(part.Points);
    void* target =
      part.Local ? Values(part.Local->Outputs[0]->GetAttributes(place)->GetArray(name)) : nullptr;
    image.Processes.Copy({ image.Leader(), onLeader ? Values(onLeader) : nullptr, held },
      { part.Rank, target, samples }, isReady(part) ? Nothing : Shared(held, samples), width);
  }
}

}

void GrabCutRun::Start(voxelcut::ExecutionOptions options)
{
  options.otherDevices.clear();
  this->Cutter.SetOptions(options);
  this->Options = std::move(options);
  this->SurfaceOnDevice.reset();
  this->Result = {};
  this->Report = {};
}

voxelcut::GrabCutRequest GrabCutRun::MakeRequest(
  const SplitImage& image, const Region& samples, bool hasTrimap) const
{
  voxelcut::GrabCutRequest request = { static_cast<voxelcut::GrabCutModel>(
                                         this->Filter->GetModel()),
    this->Filter->GetSmoothnessFactor(), BoxOf(this->Filter, image.GeometryOf(samples)),
    this->Seeds, std::nullopt };
  const auto isObject = [](const voxelcut::Seed& seed) { return seed.object; };
  if (this->Filter->GetAutomaticBox() && !request.box && !hasTrimap &&
    std::none_of(request.seeds.begin(), request.seeds.end(), isObject))
  {
    const Region whole = image.SamplesIn(image.Bounds);
    const auto [x, y, z] = whole.Size();
    request.box = Within(samples, Padded(whole, { -x / 4, -y / 4, -z / 4 }));
  }
  return request;
}

Region GrabCutRun::PointsNeeded(const SplitImage& image, bool hasTrimap) const
{
  // Any voxel of a trimap can widen the region.
  if (hasTrimap || image.Parts.size() == 1)
  {
    return image.Bounds;
  }
  const Region whole = image.SamplesIn(image.Bounds);
  voxelcut::GrabCutImage bare;
  bare.volume.size = whole.Size();
  bare.geometry = image.GeometryOf(whole);
  Region needed;
  image.Processes.Together(
    [&] { needed = From(whole, SamplesNeeded(bare, this->MakeRequest(image, whole, false))); });
  // One more, to see whether blanked cells surround a sample.
  return image.PointsOf(Padded(needed, 1));
}

void GrabCutRun::Segment(
  const SplitImage& image, const SplitImage* trimap, const voxelcut::Progress& progress)
{
  const Ranks& ranks = image.Processes;
  const Region points = this->PointsNeeded(image, trimap != nullptr);
  const Samples samples = this->ImageFetcher.Gather(image, points);
  Samples hints;
  if (trimap)
  {
    const Part* near = trimap->Leader() == image.Leader() ? &trimap->Parts.front() : nullptr;
    hints =
      this->TrimapFetcher.Fetch(*trimap, { { image.Leader(), trimap->Bounds, near } }).front();
  }
  const Region& own = image.Parts.front().Points;
  const Region held = image.SamplesIn(Holds(own, points) ? own : points);
  Cut cut;
  ranks.Together(
    [&]
    {
      if (!image.IsLeader())
      {
        return;
      }
      this->Input.Set(samples, this->Filter->GetArrayComponent());
      voxelcut::GrabCutRequest request = this->MakeRequest(image, held, trimap != nullptr);
      if (trimap)
      {
        this->Trimap.Set(hints, 0);
        CheckTrimapGrid(this->Input, this->Trimap);
        request.trimap = this->Trimap.Volume;
      }
      cut = this->RunCut(samples, request, progress);
      image.Parts.front().Local->Outputs[1] = cut.Surface;
    });

  for (const Part& part : image.Parts)
  {
    if (part.Local)
    {
      part.Local->Outputs[0] = vtk::TakeSmartPointer(part.Source.Image->NewInstance());
      part.Local->Outputs[0]->ShallowCopy(part.Source.Image);
    }
  }
  if (this->Filter->GetComputeAlpha())
  {
    Scatter(image, cut.Alpha, held, VTK_FLOAT, "Alpha");
  }
  Scatter(image, cut.Mask, held, VTK_UNSIGNED_CHAR, "Mask");
  const Figures found = ranks.Joined(cut.Result).front();
  this->Result = { this->Result.ObjectVoxels + found.ObjectVoxels,
    this->Result.ObjectVolume + found.ObjectVolume,
    std::max(this->Result.Iterations, found.Iterations), this->Result.Energy + found.Energy };
}

GrabCutRun::Cut GrabCutRun::RunCut(const Samples& samples, const voxelcut::GrabCutRequest& request,
  const voxelcut::Progress& progress)
{
  vtkGPUGrabCut* filter = this->Filter;
  voxelcut::GrabCutImage image = { this->Input.Volume, 1, this->Input.Geometry,
    TransferFunctionOf(filter) };
  const int components = image.volume.stride;
  if (filter->GetComponentsAsColor() && filter->GetArrayComponent() == 0 &&
    image.transfer.rgba.empty() && (components == 3 || components == 4))
  {
    image.channels = components;
  }
  const voxelcut::Segmentation result =
    this->Cutter.Segment(image, request, progress.Part(0, 0.95));
  this->Report.Include(this->Cutter.Report());
  voxelcut::StageClock clock(this->Report.stages);

  Cut cut;
  cut.Mask = MakeMask(image.volume, result);
  if (filter->GetComputeAlpha())
  {
    cut.Alpha = Allocate(VTK_FLOAT, "Alpha", 1, cut.Mask->GetNumberOfTuples());
    voxelcut::ComputeAlpha(image, result, static_cast<std::uint8_t*>(Values(cut.Mask)),
      static_cast<float*>(Values(cut.Alpha)), voxelcut::Threads());
  }
  clock.Lap("mask");
  if (filter->GetComputeSurface())
  {
    cut.Surface = this->MakeSurface(image, result);
    clock.Lap("surface");
  }
  const double* spacing = samples.Image->GetSpacing();
  const double voxel = std::abs(
    spacing[0] * spacing[1] * spacing[2] * samples.Image->GetDirectionMatrix()->Determinant());
  cut.Result.push_back({ result.objectVoxels, static_cast<double>(result.objectVoxels) * voxel,
    result.iterations, result.energy });
  Warn(filter, JudgeMask(result));
  return cut;
}

vtkSmartPointer<vtkPolyData> GrabCutRun::MakeSurface(
  const voxelcut::GrabCutImage& image, const voxelcut::Segmentation& result)
{
  // The surface gets what the graph has left of the limit, and the CPU if that is too little.
  const voxelcut::ExecutionReport& cut = this->Cutter.Report();
  voxelcut::ExecutionOptions options = this->Options;
  options.preferGpu = cut.backend == voxelcut::Backend::Cuda;
  options.backend = options.preferGpu ? voxelcut::Backend::Automatic : voxelcut::Backend::Cpu;
  options.memoryLimit -= options.memoryLimit > cut.memory.volume ? cut.memory.volume : 0;
  this->Extractor.SetOptions(options);

  const voxelcut::SurfaceField field =
    MakeSurfaceField(result, image.volume.size, voxelcut::Threads());
  voxelcut::IsosurfaceRequest request;
  request.isovalues = { voxelcut::SurfaceField::Isovalue };
  request.region = voxelcut::WholeRegion(field.region.Size(), true);
  request.geometry = image.geometry;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    request.geometry.firstIndex[axis] += field.region.first[axis];
  }
  request.improve = this->Filter->GetImproveTriangles() != 0;
  PrepareForOutput(request);
  const voxelcut::Volume volume = { field.values.data(), voxelcut::ScalarType::UInt8,
    field.region.Size(), 1, { ++this->Surfaces, 0 } };
  const voxelcut::Mesh mesh = this->Extractor.Extract(volume, request);
  auto surface = vtkSmartPointer<vtkPolyData>::New();
  SetMesh(mesh, surface);
  this->SurfaceOnDevice = mesh.deviceStorage;
  const voxelcut::MemoryPeaks& peaks = this->Extractor.Report().memory;
  this->Report.memory.scratch += peaks.volume + peaks.scratch;
  this->Report.memory.result += peaks.result;
  return surface;
}

}
