// Turns vtkGPUGrabCut's boxes, transfer functions and trimap into what the kernels take.
#ifndef vtkVoxelCutGrabCutInput_h
#define vtkVoxelCutGrabCutInput_h

#include "Segmentation/GrabCut.h"

class vtkGPUGrabCut;
class vtkImageData;

namespace vtkVoxelCut
{

class ImageInput;

/// Counted from the input's first sample.
std::optional<voxelcut::Region> BoxOf(vtkGPUGrabCut* filter, const ImageInput& input);

voxelcut::TransferFunction TransferFunctionOf(vtkGPUGrabCut* filter);

/// Has `trimap` read the image of input 1. Throws InvalidInput.
void ReadTrimap(vtkGPUGrabCut* filter, vtkImageData* image, bool onCells, ImageInput& trimap);

/// Throws InvalidInput unless both are on one grid.
void CheckTrimapGrid(const ImageInput& input, const ImageInput& trimap);

}

#endif
