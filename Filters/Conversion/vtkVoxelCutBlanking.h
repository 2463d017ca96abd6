// Reads an image's ghost arrays: which of its samples are blanked, and which cells are its own.
#ifndef vtkVoxelCutBlanking_h
#define vtkVoxelCutBlanking_h

#include "Core/Grid.h"

class vtkImageData;

namespace vtkVoxelCut
{

/// What is blanked anywhere in an image, in any of its parts.
struct Blanking
{
  bool Points = false;
  unsigned char CellFlags = 0;
  bool Holes = false; ///< Samples that no part has, and that were marked as hidden for that reason.

  bool Any() const { return this->Points || this->CellFlags != 0 || this->Holes; }
};

/// Of the cells' flags, only `hidingCells` count.
Blanking FindBlanking(vtkImageData* image, unsigned char hidingCells);

/// The bytes of voxelcut::Volume::blanks.
voxelcut::Mask FindBlanks(vtkImageData* image, bool onCells, const Blanking& blanking);

/// The box of the cells that are no copies of another part's. It is empty if all are.
voxelcut::Region OwnCells(vtkImageData* image);

/// Null unless there is one with a byte for each point or cell.
unsigned char* GhostFlags(vtkImageData* image, int place);

}

#endif
