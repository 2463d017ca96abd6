// Keeps blanked samples out of a median.
#pragma once

#include "Denoise/Keys.h"

namespace voxelcut
{

/// Mends the output of a job that took no notice of blanking. A blanked sample keeps its value. One
/// beside it gets the median of the visible ones, which for an even number is the upper middle one.
void MendAroundBlanks(const MedianJob& job, const Threads& threads);

}
