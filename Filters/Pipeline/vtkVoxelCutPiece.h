// What the pipeline asks of a filter in this process, and what the filter asks of its input.
#ifndef vtkVoxelCutPiece_h
#define vtkVoxelCutPiece_h

#include "Core/Boxes.h"
#include "Pipeline/vtkVoxelCutRanks.h"

class vtkImageData;
class vtkInformation;
class vtkInformationVector;

namespace vtkVoxelCut
{

/// With one piece for each rank, the input is split as its source likes, and the ranks send each
/// other what they lack. For any other piece there is nobody to ask, so the filter takes a slab of
/// the image, and requests an extent with all that the slab needs.
class Piece
{
public:
  /// For a filter or a source. The requested extent counts only if it `heedsExtent`.
  Piece(vtkInformation* request, vtkInformationVector* outputVector, bool heedsExtent);

  /// For a filter that makes a surface. It heeds an extent that its caller asks for, and runs again
  /// when that changes.
  static Piece OfSurface(vtkInformation* request, vtkInformationVector* outputVector);

  /// For a writer.
  Piece(int number, int count);

  /// For RequestData. Ranks that planned for different extents would wait for each other for ever.
  Piece Agreed(vtkInformation* inInfo) const;

  /// Of an extent of points: whole slices, and as many ghost levels.
  voxelcut::Region Slab(const voxelcut::Region& points, int ghostLevels) const;

  /// The points of an input that this process answers for, or Everything.
  voxelcut::Region Wanted(vtkInformation* inInfo, int ghostLevels = 0) const;

  /// The same for a result that cannot be shared out: every extent has all of it, and where the
  /// filter splits, the first piece has.
  voxelcut::Region WantedInOne(vtkInformation* inInfo) const;

  /// Whether the filter splits this input itself.
  bool SplitsItself(vtkInformation* inInfo) const;

  /// Asks for `points` and a margin around them, which between ranks becomes ghost levels.
  void Request(vtkInformation* inInfo, const voxelcut::Region& points, int margin) const;

  /// Crops an image of the filter's own, and marks the ghost cells of a slab.
  void Crop(vtkInformation* inInfo, const voxelcut::Region& points, vtkImageData* image) const;

  /// For an image output, last of all. Otherwise the pipeline takes a piece for too little, and
  /// updates some ranks again while the others do not join in.
  void Complete(vtkInformationVector* outputVector) const;

  int Number = 0;
  int Count = 1;
  int GhostLevels = 0;
  voxelcut::Region Extent = voxelcut::Everything;
  Ranks Processes;

private:
  voxelcut::Region WholeOfAll = voxelcut::Nothing; // Each rank's source may know only its own part.
};

}

#endif
