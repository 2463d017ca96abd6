// Shares out what the leading rank has made of a whole image.
#ifndef vtkVoxelCutScatter_h
#define vtkVoxelCutScatter_h

#include "Pipeline/vtkVoxelCutPiece.h"
#include "Pipeline/vtkVoxelCutSplitImage.h"

namespace vtkVoxelCut
{

/// Makes each part's first output a shallow copy of its input.
void PassImages(const SplitImage& image);

/// Adds to each part's output its share of an array that the leader has for `held`, and zero
/// beyond.
void Scatter(const SplitImage& image, vtkDataArray* onLeader, const voxelcut::Region& held,
  int type, const char* name);

/// If the filter has split off its piece itself, crops the first output to that. Only the first
/// piece keeps the second.
void KeepSlab(const SplitImage& image, const Piece& piece, vtkInformation* inInfo);

}

#endif
