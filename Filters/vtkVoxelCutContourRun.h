// The work of vtkGPUMarchingCubes on each image, and what is kept for the next update.
#ifndef vtkVoxelCutContourRun_h
#define vtkVoxelCutContourRun_h

#include "vtkVoxelCutFetcher.h"

#include "Isosurface/Isosurface.h"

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

  /// Whether the settings need an image's whole surface in one place.
  bool Surveys() const;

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
  using Boxes = std::vector<voxelcut::Region>;

  voxelcut::IsosurfaceRequest WholeRequest(const SplitImage& image) const;
  voxelcut::Region RegionFor(const SplitImage& image, const Boxes& cubes) const;
  /// Adds the triangles of each isovalue, before specks are dropped, to `counts`.
  void ContourPart(const SplitImage& image, const Part& part, const Samples& samples,
    const Boxes& cubes, std::vector<std::uint64_t>& counts, const voxelcut::Progress& progress);
  void Judge(const SplitImage& image, const std::vector<std::uint64_t>& ownCounts);

  vtkGPUMarchingCubes* Filter;
  Fetcher Neighbours;
  ImageInput Input;
  voxelcut::IsosurfaceExtractor Extractor;
  voxelcut::Block SurfaceOnDevice; // The last one, for views to draw from.
  bool Divides = false;
  std::vector<double> UndividedSamples;
  std::uint64_t TrianglesKept = 0;
};

}

#endif
