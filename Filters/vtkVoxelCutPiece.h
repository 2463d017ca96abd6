// Which cubes a filter's input stands for, when the pipeline runs in pieces.
#ifndef vtkVoxelCutPiece_h
#define vtkVoxelCutPiece_h

#include "Core/Volume.h"

class vtkImageData;
class vtkInformation;

namespace vtkVoxelCut
{

class ImageInput;

inline voxelcut::Region ToRegion(const int* extent)
{
  return { { extent[0], extent[2], extent[4] }, { extent[1], extent[3], extent[5] } };
}

inline std::array<int, 6> ToExtent(const voxelcut::Region& region)
{
  const auto& [first, last] = region;
  return { first[0], last[0], first[1], last[1], first[2], last[2] };
}

bool IsPiece(vtkInformation* inInfo);

/// The box of cells that are no ghosts, counted from the image's first.
voxelcut::Region OwnedCells(vtkImageData* image, bool isPiece);

/// Asks for the ghost cells that the cubes and the gradients at a seam need, and `more`.
void RequestPiece(vtkInformation* inInfo, int more);

/// Both count from the input's first sample, and if `closed` include the caps of the whole extent.
struct Regions
{
  voxelcut::Region Whole;
  voxelcut::Region Owned; ///< No other piece has its cubes.
};

Regions FindRegions(
  vtkInformation* inInfo, vtkImageData* image, const ImageInput& input, bool closed);

/// The owned region, and `margin` samples around it. Throws InvalidInput if the input lacks them.
voxelcut::Region WithGhosts(const Regions& regions, const ImageInput& input, int margin);

}

#endif
