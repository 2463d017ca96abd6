// The work of vtkGPUGrabCut on each image, and what is kept for the next update.
#ifndef vtkVoxelCutGrabCutRun_h
#define vtkVoxelCutGrabCutRun_h

#include "Pipeline/vtkVoxelCutFetcher.h"

#include "Segmentation/Segmenter.h"

class vtkGPUGrabCut;

namespace vtkVoxelCut
{

class GrabCutRun
{
public:
  explicit GrabCutRun(vtkGPUGrabCut* filter)
    : Filter(filter)
  {
  }

  void Start(const voxelcut::ExecutionOptions& options);

  /// The image's first part gathers what the cut needs, and keeps the surface. Every part gets its
  /// share of the mask. `trimap` is null for none.
  void Segment(
    const SplitImage& image, const SplitImage* trimap, const voxelcut::Progress& progress);

  std::vector<voxelcut::Seed> Seeds;
  voxelcut::SegmentFigures Result; ///< Of all images since Start, on every rank.
  voxelcut::ExecutionReport Report;

private:
  vtkGPUGrabCut* Filter;
  Fetcher ImageFetcher;
  Fetcher TrimapFetcher;
  ImageInput Input;
  ImageInput Trimap;
  voxelcut::Segmenter Segmenter;
  voxelcut::Block SurfaceOnDevice; // The last one, for views to draw from.
};

}

#endif
