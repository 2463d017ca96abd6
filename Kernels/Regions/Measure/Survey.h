// A first look at some slices of a scan: its threshold, and whether it stands in air.
#pragma once

#include "Regions/Measure/Greys.h"

namespace voxelcut::regions
{

struct Survey
{
  /// About a threshold that was not given.
  Note Doubt() const;

  Greys greys;
  bool isLabelMap = false;
  bool standsInAir = false;
  bool hasWholeNumbers = false; ///< By its type.
  Range range;                  ///< Without the rarest.
};

/// `asLabels` makes every positive value solid. Throws InvalidInput.
Survey SurveyScan(const MeasureInput& input, const Shape& shape, const SpecimenRequest& request,
  bool asLabels, const Progress& progress);

}
