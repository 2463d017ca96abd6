// The work of vtkGPUMarchingCubes on each image, and what is kept for the next update.
#ifndef vtkVoxelCutContourRun_h
#define vtkVoxelCutContourRun_h

#include "Pipeline/vtkVoxelCutFetcher.h"

#include "Isosurface/Contourer.h"

class vtkGPUMarchingCubes;

namespace vtkVoxelCut
{

class ContourRun
{
public:
  explicit ContourRun(vtkGPUMarchingCubes* filter)
    : Filter(filter)
  {
  }

  voxelcut::ContourSettings Settings() const;

  /// The samples that are needed around those that are contoured.
  int Margin() const;

  void Start(const voxelcut::ExecutionOptions& options);

  /// Gives each part its share of the surface within the `wanted` points.
  void Contour(
    const SplitImage& image, const voxelcut::Region& wanted, const voxelcut::Progress& progress);

  /// After all images: why there is nothing to see, or empty.
  voxelcut::Note Verdict() const;

  voxelcut::ExecutionReport Report;

private:
  /// Returns the triangles of each isovalue, before specks are dropped.
  std::vector<std::uint64_t> ContourPart(const Part& part, const Samples& samples,
    const voxelcut::ContourShare& share, const voxelcut::Progress& progress);
  void ShowToJudge(const SplitImage& image, const std::vector<std::uint64_t>& ownTriangles);

  vtkGPUMarchingCubes* Filter;
  Fetcher Neighbours;
  ImageInput Input;
  voxelcut::Contourer Contourer;
  voxelcut::ContourJudge Judge;
  voxelcut::Block SurfaceOnDevice; // The last one, for views to draw from.
  std::uint64_t TrianglesKept = 0;
};

}

#endif
