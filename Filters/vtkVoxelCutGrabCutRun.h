// One update of vtkGPUGrabCut, in one process or on several ranks, and what is kept for the next.
#ifndef vtkVoxelCutGrabCutRun_h
#define vtkVoxelCutGrabCutRun_h

#include "vtkVoxelCutGatheredImage.h"

#include "Isosurface/Isosurface.h"
#include "Segmentation/GrabCut.h"

#include <vtkNew.h>
#include <vtkPolyData.h>

class vtkGPUGrabCut;

namespace vtkVoxelCut
{

class GrabCutRun
{
public:
  struct Inputs
  {
    vtkImageData* Image;
    vtkAbstractArray* Array;
    int Association;
    vtkImageData* Trimap; ///< Null for none.
  };

  struct Figures
  {
    std::size_t ObjectVoxels = 0;
    double ObjectVolume = 0;
    int Iterations = 0;
    double Energy = 0;
  };

  struct Outputs
  {
    vtkNew<vtkImageData> Image;
    vtkNew<vtkPolyData> Surface;
    Figures Result;
    voxelcut::ExecutionReport Report;
  };

  explicit GrabCutRun(vtkGPUGrabCut* filter)
    : Filter(filter)
  {
  }

  void InOnePiece(const Inputs& inputs, voxelcut::ExecutionOptions options,
    const voxelcut::Progress& progress, Outputs& outputs);

  /// The root gathers what the cut needs, and keeps the surface. Each rank gets its piece's mask.
  void OnRanks(const Inputs& inputs, vtkInformation* imageInfo, vtkInformation* trimapInfo,
    const voxelcut::ExecutionOptions& options, const voxelcut::Progress& progress,
    Outputs& outputs);

  std::vector<voxelcut::Seed> Seeds;
  bool OnSeveralRanks = false;

private:
  voxelcut::GrabCutRequest MakeRequest(const ImageInput& input, vtkImageData* trimap);
  /// Of the whole volume, counted from the first sample of `input`.
  voxelcut::Region MiddleBox(const ImageInput& input) const;
  void AddMask(const voxelcut::GrabCutImage& image, const voxelcut::Segmentation& result,
    const voxelcut::Threads& threads, vtkImageData* output) const;
  void MakeSurface(const voxelcut::GrabCutImage& image, const voxelcut::Segmentation& result,
    const voxelcut::Threads& threads, vtkPolyData* output);

  vtkGPUGrabCut* Filter;
  ImageInput Input;
  ImageInput Trimap;
  voxelcut::GrabCut Cutter;
  voxelcut::IsosurfaceExtractor Extractor;
  voxelcut::Block SurfaceOnDevice; // The last one, for views to draw from.
  std::uint64_t Surfaces = 0;
  GatheredImage GatheredInput;
  GatheredImage WholeTrimap;
  GatheredImage GatheredTrimap;
};

}

#endif
