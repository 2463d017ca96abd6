// The range of grey values that matters in a box.
#pragma once

#include "Core/Threads.h"
#include "Segmentation/GrabCut.h"

namespace voxelcut
{

struct Window
{
  double low = 0;
  double high = 1;
  bool startsWithAir = false; ///< If so, a stretch of NaN is air too.
};

/// The transfer function's range if there is one. Otherwise it follows the data through any linear
/// rescaling, and ignores rare outliers and the filler that scanners put outside their field of
/// view. The box's corners count only with `heedsCorners`, and if they hold far more than its
/// middle does.
Window FindWindow(
  const GrabCutImage& image, const Region& box, bool heedsCorners, const Threads& threads);

}
