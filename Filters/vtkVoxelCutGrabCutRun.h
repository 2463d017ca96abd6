// The work of vtkGPUGrabCut on each image, and what is kept for the next update.
#ifndef vtkVoxelCutGrabCutRun_h
#define vtkVoxelCutGrabCutRun_h

#include "vtkVoxelCutFetcher.h"

#include "Isosurface/Isosurface.h"
#include "Segmentation/GrabCut.h"

#include <vtkPolyData.h>

class vtkGPUGrabCut;

namespace vtkVoxelCut
{

class GrabCutRun
{
public:
  struct Figures
  {
    std::size_t ObjectVoxels = 0;
    double ObjectVolume = 0;
    int Iterations = 0;
    double Energy = 0;
  };

  explicit GrabCutRun(vtkGPUGrabCut* filter)
    : Filter(filter)
  {
  }

  void Start(voxelcut::ExecutionOptions options);

  /// The image's first part gathers what the cut needs, and keeps the surface. Every part gets its
  /// share of the mask. `trimap` is null for none.
  void Segment(
    const SplitImage& image, const SplitImage* trimap, const voxelcut::Progress& progress);

  std::vector<voxelcut::Seed> Seeds;
  Figures Result; ///< Of all images since Start, on every rank.
  voxelcut::ExecutionReport Report;

private:
  /// What the leader has made, on the samples that it gathered.
  struct Cut
  {
    vtkSmartPointer<vtkDataArray> Mask;
    vtkSmartPointer<vtkDataArray> Alpha;
    vtkSmartPointer<vtkPolyData> Surface;
    std::vector<Figures> Result;
  };

  /// For a volume of these samples.
  voxelcut::GrabCutRequest MakeRequest(
    const SplitImage& image, const voxelcut::Region& samples, bool hasTrimap) const;
  voxelcut::Region PointsNeeded(const SplitImage& image, bool hasTrimap) const;
  Cut RunCut(const Samples& samples, const voxelcut::GrabCutRequest& request,
    const voxelcut::Progress& progress);
  vtkSmartPointer<vtkPolyData> MakeSurface(
    const voxelcut::GrabCutImage& image, const voxelcut::Segmentation& result);

  vtkGPUGrabCut* Filter;
  voxelcut::ExecutionOptions Options;
  Fetcher ImageFetcher;
  Fetcher TrimapFetcher;
  ImageInput Input;
  ImageInput Trimap;
  voxelcut::GrabCut Cutter;
  voxelcut::IsosurfaceExtractor Extractor;
  voxelcut::Block SurfaceOnDevice; // The last one, for views to draw from.
  std::uint64_t Surfaces = 0;
};

}

#endif
