// One use of an editor's tool, and its form in JSON. docs/editor.md lists the keys.
#pragma once

#include "Core/Boxes.h"
#include "Formats/LabelTable.h"

#include <cmath>
#include <istream>

namespace voxelcut::editing
{

/// 0 is the background.
using ObjectLabel = std::uint16_t;

enum class Tool
{
  Object,
  Delete,
  Box,
  Include,
  Exclude,
  Paint,
  Erase,
  Threshold,
  Fill,
  Largest
};

struct Stroke
{
  std::vector<std::array<double, 3>> points; ///< Continuous indices, counted from the first voxel.
  double radius = 0;                         ///< In world units.
  /// The brush is a disc in the slice across this axis, or else a ball.
  std::optional<int> axis = {};
};

struct Edit
{
  Tool tool = Tool::Object;
  ObjectLabel label = 0;
  std::optional<ObjectLabel> newLabel;
  std::optional<std::string> name;
  std::optional<Colour> colour;
  std::optional<bool> visible, locked;
  Region box = Nothing;
  Stroke stroke;
  std::array<double, 2> range = { -HUGE_VAL, HUGE_VAL };
};

/// Reads one JSON object. Throws InvalidInput.
Edit ReadEdit(std::istream& text);

/// Throws InvalidInput unless an object can have this label.
ObjectLabel CheckedLabel(double value);

}
