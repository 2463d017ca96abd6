// Draws a slice on the CPU, with each object as a tint and an outline. That takes a few
// milliseconds with any graphics driver, which is less than one of ParaView's empty frames.
#ifndef vtkVoxelCutSlicePicture_h
#define vtkVoxelCutSlicePicture_h

#include "vtkVoxelCutSliceFrame.h"

/// Colours are 0xffRRGGBB.
struct VTKVOXELCUTSLICES_EXPORT vtkVoxelCutSlicePicture
{
  /// The frame is placed for a view of this many pixels. Rows run from the top.
  void Draw(const vtkVoxelCutSliceFrame& frame, const std::array<double, 2>& window, int width,
    int height, std::uint32_t* pixels) const;

  int Revision = 0;
  voxelcut::Region Region = voxelcut::Nothing; ///< One voxel thick.
  std::vector<float> Greys;
  std::vector<std::uint16_t> Labels;
  std::vector<std::uint32_t> Colours; ///< By label. One that is 0 or missing is not shown.
};

#endif
