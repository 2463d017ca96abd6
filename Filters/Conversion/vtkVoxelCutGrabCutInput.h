// Turns vtkGPUGrabCut's boxes, transfer functions and trimap into what the kernels take.
#ifndef vtkVoxelCutGrabCutInput_h
#define vtkVoxelCutGrabCutInput_h

#include "Segmentation/Segmenter.h"

#include "Conversion/vtkVoxelCutImageInput.h"

class vtkGPUGrabCut;

namespace vtkVoxelCut
{

/// All but the seeds, for an image of these samples.
voxelcut::SegmentSettings SettingsOf(vtkGPUGrabCut* filter, const voxelcut::Region& samples);

/// The array of a trimap that lies where the input's samples do. Throws InvalidInput.
Samples TrimapOf(vtkGPUGrabCut* filter, vtkImageData* image, bool onCells);

}

#endif
