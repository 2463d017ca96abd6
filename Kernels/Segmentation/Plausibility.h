// How well a mask fits the idea that the user drew the box around it.
#pragma once

#include "Segmentation/Energy.h"

namespace voxelcut
{

/// Drops specks, and parts that merely reach into the box from outside.
void KeepWholeParts(const CodedBox& box, const Likeness& alike, Mask& mask);

struct Shape
{
  bool empty = true;
  double edges = 0;   ///< The share of its outline that follows an edge of the image.
  double cutOff = 0;  ///< The share of its outline that lies on a closed face of the box.
  double slack = 0;   ///< How much farther it stays from the faces than a user would leave it.
  double scatter = 0; ///< Above 0 for several parts that together fill little of the box.
};

Shape MeasureShape(const CodedBox& box, const Likeness& alike, const Mask& mask);

}
