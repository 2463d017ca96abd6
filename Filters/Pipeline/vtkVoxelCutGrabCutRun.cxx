#include "Pipeline/vtkVoxelCutGrabCutRun.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Conversion/vtkVoxelCutDescription.h"
#include "Conversion/vtkVoxelCutGrabCutInput.h"
#include "Conversion/vtkVoxelCutMeshOutput.h"
#include "Pipeline/vtkVoxelCutGuard.h"
#include "Pipeline/vtkVoxelCutScatter.h"
#include "vtkGPUGrabCut.h"

#include <vtkPolyData.h>

namespace vtkVoxelCut
{
namespace
{

using voxelcut::Region;

Region PointsNeeded(const SplitImage& image, const voxelcut::SegmentSettings& settings)
{
  const Region whole = image.SamplesIn(image.Bounds);
  voxelcut::GrabCutImage bare;
  bare.volume.size = whole.Size();
  bare.geometry = image.GeometryOf(whole);
  Region needed;
  image.Processes.Together(
    [&] { needed = From(whole, SamplesNeeded(bare, settings.RequestFor(bare.geometry, false))); });
  // One more, to see whether blanked cells surround a sample.
  return image.PointsOf(Padded(needed, 1));
}

}

void GrabCutRun::Start(const voxelcut::ExecutionOptions& options)
{
  this->Segmenter.SetOptions(options);
  this->SurfaceOnDevice.reset();
  this->Result = {};
  this->Report = {};
}

void GrabCutRun::Segment(
  const SplitImage& image, const SplitImage* trimap, const voxelcut::Progress& progress)
{
  const Part& leading = image.Parts.front();
  voxelcut::SegmentSettings settings = SettingsOf(this->Filter, image.SamplesIn(image.Bounds));
  settings.seeds = this->Seeds;
  // Any voxel of a trimap can widen the region.
  const Region points =
    trimap || image.Parts.size() == 1 ? image.Bounds : PointsNeeded(image, settings);
  const Samples samples = this->ImageFetcher.Gather(image, points);
  Samples hints;
  if (trimap)
  {
    const Part* near = trimap->Leader() == image.Leader() ? &trimap->Parts.front() : nullptr;
    hints =
      this->TrimapFetcher.Fetch(*trimap, { { image.Leader(), trimap->Bounds, near } }).front();
  }
  const Region held = image.SamplesIn(Holds(leading.Points, points) ? leading.Points : points);
  vtkSmartPointer<vtkDataArray> mask;
  vtkSmartPointer<vtkDataArray> alpha;
  std::vector<voxelcut::SegmentFigures> figures;
  const auto cut = [&]
  {
    this->Input.Set(samples, this->Filter->GetArrayComponent());
    const char* first = samples.Array->GetComponentName(0);
    settings.asColour =
      settings.asColour && !(first && std::string(first).rfind(ListEntryName, 0) == 0);
    std::optional<voxelcut::Trimap> placed;
    if (trimap)
    {
      this->Trimap.Set(hints, 0);
      placed = { this->Trimap.Volume, this->Trimap.Geometry };
    }
    const voxelcut::Segmented result =
      this->Segmenter.Run(this->Input.Volume, this->Input.Geometry, placed, settings, progress);
    const std::size_t count = this->Input.Volume.SampleCount();
    mask = ArrayOver(result.mask.Share(), count, VTK_UNSIGNED_CHAR, "Mask");
    Describe(mask, { result.maskRanges });
    alpha = settings.alpha ? ArrayOver(result.alpha.Share(), count, VTK_FLOAT, "Alpha") : nullptr;
    if (result.surface)
    {
      const auto surface = vtkSmartPointer<vtkPolyData>::New();
      SetMesh(*result.surface, surface);
      leading.Local->Outputs[1] = surface;
      this->SurfaceOnDevice = result.surface->deviceStorage;
    }
    figures = { result.figures };
    this->Report.Include(result.execution);
    Warn(this->Filter, result.warning);
  };
  image.Processes.Together([&] { image.IsLeader() ? cut() : void(); });

  PassImages(image);
  if (settings.alpha)
  {
    Scatter(image, alpha, held, VTK_FLOAT, "Alpha");
  }
  Scatter(image, mask, held, VTK_UNSIGNED_CHAR, "Mask");
  const voxelcut::SegmentFigures found = image.Processes.Joined(figures).front();
  this->Result = { this->Result.objectVoxels + found.objectVoxels,
    this->Result.objectVolume + found.objectVolume,
    std::max(this->Result.iterations, found.iterations), this->Result.energy + found.energy };
}

}
