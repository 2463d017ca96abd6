// Between NIfTI's forms and a place in the world.
#pragma once

#include "Formats/Scan.h"

namespace voxelcut
{

/// Places the volume by the sform, or else the qform, or else the voxel's size alone. A note says
/// what was taken where the forms contradict each other.
void ApplyForms(const NiftiForms& forms, ScanLayout& layout);

/// For an Analyze file: adds an sform that has this voxel at 0.
void PutOriginAt(const Index3& voxel, NiftiForms& forms);

/// The forms to write. They are those of the scan, if it was NIfTI, moved to the layout's grid.
NiftiForms FormsFor(const ScanLayout& layout);

}
