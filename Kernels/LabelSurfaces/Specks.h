// Gives small pieces of a label map to the label around them.
#pragma once

#include "LabelSurfaces/Runs.h"

namespace voxelcut::labels
{

/// A piece is what the surface joins. One of fewer voxels than `least` goes to the label that it
/// has the most faces with, and so does a hole. Labels that are left with no voxel are dropped.
void AbsorbSpecks(Runs& runs, double least, const Threads& threads);

}
