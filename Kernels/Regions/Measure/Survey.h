// A first look at some slices of a scan: its threshold, and whether it stands in air.
#pragma once

#include "Regions/Measure/Shape.h"

namespace voxelcut::regions
{

struct Survey
{
  double threshold = 0.5;
  bool isLabelMap = false;
  bool standsInAir = false;
  bool hasWholeNumbers = false; ///< By its type.
  Range greys;                  ///< Without the rarest.
  Note doubt;                   ///< About a threshold that was not given.
};

/// `asLabels` makes every positive value solid. Throws InvalidInput.
Survey SurveyScan(
  const Shape& shape, const SpecimenRequest& request, bool asLabels, const Progress& progress);

}
