// Turns vtkGPUGrabCut's boxes, transfer functions and trimap into what the kernels take.
#ifndef vtkVoxelCutGrabCutInput_h
#define vtkVoxelCutGrabCutInput_h

#include "Segmentation/GrabCut.h"

#include "vtkVoxelCutImageInput.h"

class vtkGPUGrabCut;

namespace vtkVoxelCut
{

/// Counted from the geometry's first sample.
std::optional<voxelcut::Region> BoxOf(vtkGPUGrabCut* filter, const voxelcut::Geometry& geometry);

voxelcut::TransferFunction TransferFunctionOf(vtkGPUGrabCut* filter);

/// The array of an image of input 1. Throws InvalidInput.
Samples TrimapOf(vtkGPUGrabCut* filter, vtkImageData* image, bool onCells);

/// Throws InvalidInput unless both are on one grid.
void CheckTrimapGrid(const ImageInput& input, const ImageInput& trimap);

}

#endif
