// Turns one component of an image's array into the volume that the kernels take.
#ifndef vtkVoxelCutImageInput_h
#define vtkVoxelCutImageInput_h

#include "Conversion/vtkVoxelCutBlanking.h"

#include "Core/Geometry.h"

#include <vtkDataArray.h>
#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkSmartPointer.h>

class vtkAlgorithm;

namespace vtkVoxelCut
{

/// One array of an image, known to fit it.
struct Samples
{
  vtkSmartPointer<vtkImageData> Image;
  vtkDataArray* Array = nullptr;
  bool OnCells = false; ///< Cell data is sampled at the cells' centres.
  std::array<std::uint64_t, 2> Revision{};
  Blanking Blanks;

  int Place() const { return this->OnCells ? vtkDataObject::CELL : vtkDataObject::POINT; }

  /// The indices of the samples: those of the points or of the cells.
  voxelcut::Region Region() const;
};

/// `array` and `association` are what GetInputAbstractArrayToProcess gave. Throws InvalidInput.
Samples CheckedSamples(vtkAlgorithm* filter, int port, vtkImageData* image, vtkAbstractArray* array,
  int association, unsigned char hidingCells = vtkDataSetAttributes::HIDDENCELL);

/// The active point scalars, or else the active cell scalars.
Samples ScalarsOf(vtkAlgorithm* filter, vtkImageData* image);

/// A filter keeps one between updates, so that an array that needs converting is converted once.
class ImageInput
{
public:
  /// Throws InvalidInput.
  void Set(const Samples& samples, int component);

  int VTKType = VTK_VOID;
  voxelcut::Volume Volume;
  voxelcut::Geometry Geometry;

private:
  vtkSmartPointer<vtkDataArray> Converted;
  voxelcut::Mask Blanks;
};

}

#endif
