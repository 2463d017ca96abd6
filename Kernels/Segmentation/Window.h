// The range of grey values that matters in a box.
#pragma once

#include "Segmentation/GrabCut.h"

namespace voxelcut
{

struct Window
{
  double low = 0;
  double high = 1;
};

/// Follows the data through any linear rescaling. It ignores rare outliers, the filler that
/// scanners put outside their field of view, and the corners of the box.
Window FindWindow(const GrabCutImage& image, const Region& box);

}
