#include "vtkVoxelCutPiece.h"

#include "vtkVoxelCutImageInput.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>

namespace vtkVoxelCut
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

voxelcut::Region OwnedCells(vtkImageData* image, bool isPiece)
{
  int size[3];
  image->GetCellDims(size);
  vtkIdType first = 0;
  vtkIdType last = image->GetNumberOfCells() - 1;
  if (vtkUnsignedCharArray* ghosts = isPiece ? image->GetCellGhostArray() : nullptr)
  {
    const auto isGhost = [&](vtkIdType cell)
    { return (ghosts->GetValue(cell) & vtkDataSetAttributes::DUPLICATECELL) != 0; };
    while (first <= last && isGhost(first))
    {
      ++first;
    }
    while (first <= last && isGhost(last))
    {
      --last;
    }
  }
  const auto place = [&](vtkIdType cell) -> std::array<int, 3>
  {
    return { static_cast<int>(cell % size[0]), static_cast<int>(cell / size[0] % size[1]),
      static_cast<int>(cell / size[0] / size[1]) };
  };
  return { place(first), place(last) };
}

bool IsPiece(vtkInformation* inInfo)
{
  return inInfo->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()) > 1;
}

void RequestPiece(vtkInformation* inInfo, int more)
{
  // An exact extent would make the pipeline crop a copy of the input.
  inInfo->Remove(Pipeline::EXACT_EXTENT());
  // Cell data needs one layer for the cubes across the seam, and one for their gradients.
  inInfo->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), IsPiece(inInfo) ? 2 + more : 0);
}

Regions FindRegions(
  vtkInformation* inInfo, vtkImageData* image, const ImageInput& input, bool closed)
{
  const int* extent = image->GetExtent();
  const int* whole =
    inInfo->Has(Pipeline::WHOLE_EXTENT()) ? inInfo->Get(Pipeline::WHOLE_EXTENT()) : extent;
  const voxelcut::Region cells = OwnedCells(image, IsPiece(inInfo));
  const int cap = closed ? 1 : 0;
  Regions regions;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const int lastSample = input.Volume.size[axis] - 1;
    const int first = -std::max(0, extent[2 * axis] - whole[2 * axis]);
    const int last = lastSample + std::max(0, whole[2 * axis + 1] - extent[2 * axis + 1]);
    regions.Whole.first[axis] = first - cap;
    regions.Whole.last[axis] = last + cap;
    // A cell owns the cube that starts at its first point, or for cell data at its centre.
    const bool ownsLast = cells.last[axis] + (input.OnCells ? 0 : 1) >= last;
    regions.Owned.first[axis] = cells.first[axis] - (cells.first[axis] == first ? cap : 0);
    regions.Owned.last[axis] = std::min(cells.last[axis] + 1, lastSample) + (ownsLast ? cap : 0);
  }
  return regions;
}

voxelcut::Region WithGhosts(const Regions& regions, const ImageInput& input, int margin)
{
  voxelcut::Region region;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const int first = std::max(regions.Owned.first[axis] - margin, regions.Whole.first[axis]);
    const int last = std::min(regions.Owned.last[axis] + margin, regions.Whole.last[axis]);
    if (first < -1 || last > input.Volume.size[axis])
    {
      throw voxelcut::InvalidInput(voxelcut::Message("ImproveTriangles needs ", margin + 2,
        " layers of ghost cells, and its input has fewer. Read the scan with the Scan Reader."));
    }
    region.first[axis] = first;
    region.last[axis] = last;
  }
  return region;
}

}
