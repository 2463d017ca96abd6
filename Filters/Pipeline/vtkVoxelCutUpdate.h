// One update of a filter: its job runs on each image of its input, however that is grouped or
// split.
#ifndef vtkVoxelCutUpdate_h
#define vtkVoxelCutUpdate_h

#include "Pipeline/vtkVoxelCutPiece.h"
#include "Pipeline/vtkVoxelCutSplitImage.h"

namespace vtkVoxelCut
{

class Update
{
public:
  using Job = std::function<void(const SplitImage&, const voxelcut::Progress&)>;

  /// `wanted` are the points that must be there, if the input is a plain image on several ranks.
  Update(vtkInformation* inInfo, const Piece& piece, const voxelcut::Region& wanted,
    SplitImage::Chooser choose);

  /// The job puts its results into the leaves of the image's parts, and throws on all ranks or on
  /// none. A block that fails gets no output, and the first such error is thrown at the end. Blocks
  /// that are no images are passed to an Image product, and refused if there is none.
  void Run(const Job& job, const std::vector<Product>& products, vtkInformationVector* outputVector,
    const voxelcut::Progress& progress) const;

  /// All images. Throws if there is anything else.
  std::vector<SplitImage> Images() const;

private:
  std::vector<SplitImage> ImagesOf(const Block& block, bool passesOthers) const;

  bool IsPlain;
  Piece Requested;
  voxelcut::Region Whole;
  voxelcut::Region Wanted;
  SplitImage::Chooser Choose;
  Blocks Input;
};

/// Of a second input's images, the only one or that of the same block. Throws InvalidInput.
const SplitImage& Counterpart(
  const SplitImage& image, const std::vector<SplitImage>& others, const char* what);

/// Answers REQUEST_UPDATE_EXTENT for a job that needs all of each input, whatever is asked of it.
int RequestEverything(vtkAlgorithm* filter, vtkInformation* request,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector);

/// Empties every output.
void ClearOutputs(vtkInformationVector* outputVector);

}

#endif
