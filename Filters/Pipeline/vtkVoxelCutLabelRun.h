// What vtkGPULabelSurfaces does with each image of its input, and keeps between updates.
#ifndef vtkVoxelCutLabelRun_h
#define vtkVoxelCutLabelRun_h

#include "Conversion/vtkVoxelCutLabels.h"
#include "Pipeline/vtkVoxelCutFetcher.h"

class vtkGPULabelSurfaces;
class vtkMultiBlockDataSet;

namespace vtkVoxelCut
{

class LabelRun
{
public:
  explicit LabelRun(vtkGPULabelSurfaces* filter)
    : Filter(filter)
  {
  }

  /// Before the first image of an update.
  void Start(const voxelcut::ExecutionOptions& options);

  /// Smoothing reaches far and specks may span pieces, so the image's leader meshes all of it. Each
  /// label's own surface is appended to `parts`.
  void Mesh(
    const SplitImage& image, vtkMultiBlockDataSet* parts, const voxelcut::Progress& progress);

  voxelcut::ExecutionReport Report;
  std::vector<voxelcut::Label> Labels; ///< Of the first image that this rank has led.

private:
  voxelcut::LabelSettings Settings(const Samples& samples) const;

  vtkGPULabelSurfaces* Filter;
  voxelcut::LabelMesher Mesher;
  Fetcher ImageFetcher;
  ImageInput Input;
  voxelcut::Block SurfaceOnDevice; // For a view to draw from.
};

}

#endif
