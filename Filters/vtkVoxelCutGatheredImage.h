// One array of an image that lies in pieces on several ranks, and a box of it on the root.
#ifndef vtkVoxelCutGatheredImage_h
#define vtkVoxelCutGatheredImage_h

#include "vtkVoxelCutImageInput.h"
#include "vtkVoxelCutRanks.h"

#include <vtkImageData.h>

namespace vtkVoxelCut
{

/// Regions count from the first sample of the whole extent.
class GatheredImage
{
public:
  /// Notes this rank's piece. `piece` is null if it is empty, and must not be on the root.
  void SetPiece(vtkInformation* inInfo, const ImageInput* piece, const Ranks& ranks);

  /// On the root: the size and the geometry of the whole, without its samples.
  const ImageInput& Whole() const { return this->WholeInput; }

  /// Returns, on the root, an image with the array as its scalars. It is the same, unmodified one
  /// as last time if its contents are, so that what was computed from it stays valid.
  vtkImageData* Gather(const voxelcut::Region& box, const Ranks& ranks);

  /// Gives `output` this rank's part of an array that the root has on the last box, and zero
  /// beyond.
  void Scatter(vtkDataArray* onRoot, int vtkType, const char* name, const Ranks& ranks,
    vtkImageData* output) const;

private:
  const ImageInput* Piece = nullptr;
  ImageInput WholeInput;
  voxelcut::Region Held;
  voxelcut::Region Box;
  vtkSmartPointer<vtkImageData> Image;
};

}

#endif
