// From a label map on disk to its surfaces and their files. The map goes by in slabs, and only its
// runs are kept.
#pragma once

#include "Formats/Scan.h"
#include "LabelSurfaces/LabelMesher.h"

namespace voxelcut
{

/// Reads one component of one time step. If nobody has said that the scan `isLabelMap`, one that
/// does not look it is refused. Throws the types in Core/Errors.h.
labels::Runs ReadRuns(Scan& scan, int time, int component, const labels::LabelChoice& choice,
  bool isLabelMap, const ExecutionOptions& options, const Progress& progress);

/// Throws InvalidInput for a volume that does not look like a label map or a mask.
void RequireLabelMap(const LabelJudge& judge);

}
