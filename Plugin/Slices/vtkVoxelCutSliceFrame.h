// How one of a scan's own planes lies on the screen: as a radiologist sees it if the scan is of a
// patient, and else with x to the right and y downwards.
#ifndef vtkVoxelCutSliceFrame_h
#define vtkVoxelCutSliceFrame_h

#include "vtkVoxelCutSlicesModule.h"

#include "Conversion/vtkVoxelCutSections.h"

class VTKVOXELCUTSLICES_EXPORT vtkVoxelCutSliceFrame
{
public:
  /// Pixels from the top left corner of the view, or continuous indices across and down.
  using Pair = std::array<double, 2>;

  vtkVoxelCutSliceFrame() = default;

  /// The plane is 0 for axial, 1 for coronal and 2 for sagittal.
  vtkVoxelCutSliceFrame(const vtkVoxelCut::ScanFacts& facts, int plane);

  /// At a zoom of 1 the slice fits the view. `pan` is in world units, to the right and downwards.
  void Place(const Pair& viewSize, double zoom, const Pair& pan);

  Pair ToPixel(const Pair& index) const;
  Pair ToIndex(const Pair& pixel) const;

  /// The grid's axes. The first two lie in the slice.
  int Across = 0, Down = 1, Normal = 2;
  int Forwards = 1; ///< The step along the normal that pages to the head, the back or the left.
  voxelcut::Index3 Middle{}; ///< The same voxel in whichever order the scan is stored.
  std::string Title;
  std::array<std::string, 4> Letters; ///< At the left, the right, the top and the bottom.
  double PixelsPerUnit = 1;

private:
  Pair Centre{};      // Of the slice, as indices.
  Pair Sides{ 1, 1 }; // Of the slice on the screen, in world units.
  std::array<Pair, 2> Steps{ { { 1, 0 },
    { 0, 1 } } }; // On the screen, of one voxel across and of one down.
  Pair CentrePixel{};
};

#endif
