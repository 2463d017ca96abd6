// Turns one component of an image's array into the volume that the kernels take.
#ifndef vtkVoxelCutImageInput_h
#define vtkVoxelCutImageInput_h

#include "Core/Geometry.h"
#include "Core/Volume.h"

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

class vtkAlgorithm;
class vtkImageData;

namespace vtkVoxelCut
{

/// A filter keeps one between updates, so that an array that needs converting is converted once.
class ImageInput
{
public:
  /// `array` and `association` are what GetInputAbstractArrayToProcess gave. Throws InvalidInput.
  void Set(vtkAlgorithm* filter, vtkImageData* image, vtkAbstractArray* array, int association,
    int component, int port = 0);

  /// For the active point scalars, or else the active cell scalars.
  void SetScalars(vtkAlgorithm* filter, vtkImageData* image, int component);

  /// The samples within an extent of points, counted from the input's first.
  voxelcut::Region SamplesOf(voxelcut::Region points) const;

  /// The input's own array, valid during the update.
  vtkAbstractArray* Array = nullptr;
  /// Cell data is sampled at the cells' centres.
  bool OnCells = false;
  int VTKType = VTK_VOID;
  voxelcut::Volume Volume;
  voxelcut::Geometry Geometry;

private:
  vtkSmartPointer<vtkDataArray> Converted;
};

}

#endif
