// Which cubes a filter's input stands for, when the pipeline runs in pieces.
#ifndef vtkVoxelCutPiece_h
#define vtkVoxelCutPiece_h

#include "Core/Volume.h"

class vtkImageData;
class vtkInformation;

namespace vtkVoxelCut
{

class ImageInput;

bool IsPiece(vtkInformation* inInfo);

/// Asks for the ghost cells that the cubes and the gradients at a seam need.
void RequestPiece(vtkInformation* inInfo);

/// Both count from the input's first sample, and if `closed` include the caps of the whole extent.
struct Regions
{
  voxelcut::Region Whole;
  voxelcut::Region Owned; ///< No other piece has its cubes.
};

Regions FindRegions(
  vtkInformation* inInfo, vtkImageData* image, const ImageInput& input, bool closed);

}

#endif
