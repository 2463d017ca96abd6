// From a frame's stored bytes to the values that they mean.
#pragma once

#include "Formats/Dicom/Series.h"

namespace voxelcut::dicom
{

/// The smallest that holds the rescaled values of all these frames.
ScalarType TypeOfValues(const std::vector<Slice>& slices);

/// Writes the frame's rescaled values as `type`, and colours as RGB. Throws FileError.
void ReadValues(const Slice& slice, ScalarType type, std::byte* target);

}
