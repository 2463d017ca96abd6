// Puts the slices of a series on an even grid, by their own positions.
#pragma once

#include "Formats/Dicom/Series.h"
#include "Formats/Scan.h"

namespace voxelcut::dicom
{

struct Stack
{
  std::vector<std::vector<Slice>> places; ///< By depth, and then by time.
  ScanLayout layout;                      ///< But for its type.
  /// Where each place's first pixel lies, in the grid's indices. Empty if the places are its
  /// slices.
  std::vector<Vector3> offGrid;
};

Stack MakeStack(const Series& series);

/// Throws FileError for a missing slice, and for slices without a place unless `hasSliceDistance`.
void CheckStack(const Stack& stack, bool hasSliceDistance);

}
