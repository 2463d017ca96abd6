// Finds the samples that are blanked by flags on a grid's points and cells, as VTK stores them.
#pragma once

#include "Core/Grid.h"

namespace voxelcut
{

/// VTK's values.
constexpr std::uint8_t HiddenPoint = 2;
constexpr std::uint8_t HiddenCell = 32;

struct GridFlags
{
  Index3 points{};
  const std::uint8_t* ofPoints = nullptr; ///< Null for none, and so is the next.
  const std::uint8_t* ofCells = nullptr;
  bool hidesPoints = false; ///< Whether any point is hidden, in this or another part of the grid.
  std::uint8_t hidingCells = 0; ///< The flags that hide a cell.
};

/// The bytes of Volume::blanks. A cell is blanked with any of its corners. Where only cells are
/// hidden, a point is blanked with the last of its cells.
Mask FindBlanks(const GridFlags& flags, bool onCells);

}
