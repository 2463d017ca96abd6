#include "vtkVoxelCutGrabCutRun.h"

#include "vtkGPUGrabCut.h"
#include "vtkVoxelCutArrays.h"
#include "vtkVoxelCutDescription.h"
#include "vtkVoxelCutGrabCutInput.h"
#include "vtkVoxelCutMeshOutput.h"

#include "Segmentation/Outline.h"

#include <vtkDataSetAttributes.h>
#include <vtkMatrix3x3.h>

#include <cmath>

namespace vtkVoxelCut
{

voxelcut::GrabCutRequest GrabCutRun::MakeRequest(const ImageInput& input, vtkImageData* trimap)
{
  voxelcut::GrabCutRequest request = { static_cast<voxelcut::GrabCutModel>(
                                         this->Filter->GetModel()),
    this->Filter->GetSmoothnessFactor(), BoxOf(this->Filter, input), this->Seeds, std::nullopt };
  if (trimap)
  {
    ReadTrimap(this->Filter, trimap, input.OnCells, this->Trimap);
    CheckTrimapGrid(input, this->Trimap);
    request.trimap = this->Trimap.Volume;
  }
  const auto isObject = [](const voxelcut::Seed& seed) { return seed.object; };
  if (this->Filter->GetAutomaticBox() && !request.box && !trimap &&
    std::none_of(request.seeds.begin(), request.seeds.end(), isObject))
  {
    request.box = this->MiddleBox(input);
  }
  return request;
}

voxelcut::Region GrabCutRun::MiddleBox(const ImageInput& input) const
{
  const ImageInput& whole = this->OnSeveralRanks ? this->GatheredInput.Whole() : input;
  voxelcut::Region box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const int size = whole.Volume.size[axis];
    const auto shift =
      static_cast<int>(whole.Geometry.firstIndex[axis] - input.Geometry.firstIndex[axis]);
    box.first[axis] = shift + size / 4;
    box.last[axis] = shift + size - 1 - size / 4;
  }
  return box;
}

void GrabCutRun::AddMask(const voxelcut::GrabCutImage& image, const voxelcut::Segmentation& result,
  const voxelcut::Threads& threads, vtkImageData* output) const
{
  vtkDataSetAttributes* arrays =
    output->GetAttributes(this->Input.OnCells ? vtkDataObject::CELL : vtkDataObject::POINT);
  const auto count = static_cast<vtkIdType>(image.volume.SampleCount());
  const auto mask = Allocate(VTK_UNSIGNED_CHAR, "Mask", 1, 0);
  const auto storage = voxelcut::PooledArray<std::uint8_t>(count);
  std::uint8_t* values = storage.Data();
  Adopt(mask, values, count, storage.Share());
  PasteMask(result, image.volume.size, values, threads);
  const std::uint8_t ends[2] = { result.objectVoxels == image.volume.SampleCount(),
    result.objectVoxels > 0 };
  voxelcut::Ranges ranges(voxelcut::ScalarType::UInt8, 1);
  ranges.Include(ends, 2);
  Describe(mask, { ranges });
  if (this->Filter->GetComputeAlpha())
  {
    const auto alpha = Allocate(VTK_FLOAT, "Alpha", 1, count);
    voxelcut::ComputeAlpha(image, result, values, static_cast<float*>(Values(alpha)), threads);
    arrays->AddArray(alpha);
  }
  arrays->AddArray(mask);
}

void GrabCutRun::MakeSurface(const voxelcut::GrabCutImage& image,
  const voxelcut::Segmentation& result, const voxelcut::Threads& threads, vtkPolyData* output)
{
  const voxelcut::SurfaceField field = MakeSurfaceField(result, image.volume.size, threads);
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
  SetMesh(mesh, output);
  this->SurfaceOnDevice = mesh.deviceStorage;
}

void GrabCutRun::InOnePiece(const Inputs& inputs, voxelcut::ExecutionOptions options,
  const voxelcut::Progress& progress, Outputs& outputs)
{
  vtkGPUGrabCut* filter = this->Filter;
  this->SurfaceOnDevice.reset();
  this->Input.Set(
    filter, inputs.Image, inputs.Array, inputs.Association, filter->GetArrayComponent());
  voxelcut::GrabCutImage image = { this->Input.Volume, 1, this->Input.Geometry,
    TransferFunctionOf(filter) };
  const int components = image.volume.stride;
  if (filter->GetComponentsAsColor() && filter->GetArrayComponent() == 0 &&
    image.transfer.rgba.empty() && (components == 3 || components == 4))
  {
    image.channels = components;
  }
  options.otherDevices.clear();
  this->Cutter.SetOptions(options);
  const voxelcut::Segmentation result = this->Cutter.Segment(
    image, this->MakeRequest(this->Input, inputs.Trimap), progress.Part(0, 0.95));

  voxelcut::ExecutionReport& report = outputs.Report = this->Cutter.Report();
  voxelcut::StageClock clock(report.stages);
  const voxelcut::Threads threads(options.threads);
  outputs.Image->ShallowCopy(inputs.Image);
  this->AddMask(image, result, threads, outputs.Image);
  clock.Lap("mask");
  if (filter->GetComputeSurface())
  {
    // The surface gets what the graph has left of the limit, and the CPU if that is too little.
    const bool onGpu = report.backend == voxelcut::Backend::Cuda;
    options.backend = onGpu ? voxelcut::Backend::Automatic : voxelcut::Backend::Cpu;
    options.preferGpu = onGpu;
    options.deviceMemoryLimit -=
      options.deviceMemoryLimit > report.memory.volume ? report.memory.volume : 0;
    this->Extractor.SetOptions(options);
    this->MakeSurface(image, result, threads, outputs.Surface);
    const voxelcut::MemoryPeaks& peaks = this->Extractor.Report().memory;
    report.memory.scratch += peaks.volume + peaks.scratch;
    report.memory.result += peaks.result;
    clock.Lap("surface");
  }
  const double* spacing = inputs.Image->GetSpacing();
  const double voxel = std::abs(
    spacing[0] * spacing[1] * spacing[2] * inputs.Image->GetDirectionMatrix()->Determinant());
  outputs.Result = { result.objectVoxels, static_cast<double>(result.objectVoxels) * voxel,
    result.iterations, result.energy };
}

void GrabCutRun::OnRanks(const Inputs& inputs, vtkInformation* imageInfo,
  vtkInformation* trimapInfo, const voxelcut::ExecutionOptions& options,
  const voxelcut::Progress& progress, Outputs& outputs)
{
  const Ranks ranks(imageInfo);
  ImageInput piece;
  ImageInput trimapPiece;
  ranks.Together(
    [&]
    {
      const bool hasImage = inputs.Image->GetNumberOfPoints() > 0;
      if (hasImage)
      {
        piece.Set(this->Filter, inputs.Image, inputs.Array, inputs.Association, 0);
      }
      this->GatheredInput.SetPiece(imageInfo, hasImage ? &piece : nullptr, ranks);
    });
  ranks.Broadcast(&piece.OnCells, sizeof(piece.OnCells));

  // Any voxel of a trimap can widen the region, so the root has to see all of it.
  vtkImageData* trimap = nullptr;
  if (inputs.Trimap)
  {
    const bool hasTrimap = inputs.Trimap->GetNumberOfPoints() > 0;
    ranks.Together(
      [&]
      {
        if (hasTrimap)
        {
          ReadTrimap(this->Filter, inputs.Trimap, piece.OnCells, trimapPiece);
        }
        this->WholeTrimap.SetPiece(trimapInfo, hasTrimap ? &trimapPiece : nullptr, ranks);
        this->GatheredTrimap.SetPiece(trimapInfo, hasTrimap ? &trimapPiece : nullptr, ranks);
      });
    voxelcut::Region all = voxelcut::AllOf(this->WholeTrimap.Whole().Volume.size);
    ranks.Broadcast(&all, sizeof(all));
    trimap = this->WholeTrimap.Gather(all, ranks);
  }
  voxelcut::Region box;
  ranks.Together(
    [&]
    {
      if (const ImageInput& whole = this->GatheredInput.Whole(); ranks.IsRoot())
      {
        box =
          SamplesNeeded({ whole.Volume, 1, whole.Geometry, {} }, this->MakeRequest(whole, trimap));
      }
    });
  ranks.Broadcast(&box, sizeof(box));
  vtkImageData* image = this->GatheredInput.Gather(box, ranks);
  trimap = inputs.Trimap ? this->GatheredTrimap.Gather(box, ranks) : nullptr;

  const int place = piece.OnCells ? vtkDataObject::CELL : vtkDataObject::POINT;
  ranks.Together(
    [&]
    {
      if (ranks.IsRoot())
      {
        this->InOnePiece({ image, image->GetAttributes(place)->GetScalars(), place, trimap },
          options, progress, outputs);
      }
    });
  vtkNew<vtkImageData> own;
  own->ShallowCopy(inputs.Image);
  vtkDataSetAttributes* found = outputs.Image->GetAttributes(place);
  if (this->Filter->GetComputeAlpha())
  {
    this->GatheredInput.Scatter(found->GetArray("Alpha"), VTK_FLOAT, "Alpha", ranks, own);
  }
  this->GatheredInput.Scatter(found->GetArray("Mask"), VTK_UNSIGNED_CHAR, "Mask", ranks, own);
  outputs.Image->ShallowCopy(own);
  ranks.Broadcast(&outputs.Result, sizeof(outputs.Result));
}

}
