// The figures of a measurement with their definitions, and its curves.
#pragma once

#include "Regions/Measure/Measurement.h"
#include "Regions/Measure/Tally.h"

namespace voxelcut::regions
{

/// The tally is finished.
Porosity PorosityOf(const Tally& tally);

void AddThreshold(const Specimen& specimen, Measurement& result);

/// The specimen, its porosity, and that along each axis.
void AddPorosity(const Specimen& specimen, const Tally& tally, Measurement& result);

/// From the table.
void AddSizes(Measurement& result);

void AddStructure(
  const Tally& tally, const Geometry& geometry, double areaUnit, Measurement& result);

/// `thickness` is 0 outside the phase. `step` is the width of its histogram's bins.
void AddThickness(
  MeasuredPhase phase, const float* thickness, std::size_t count, double step, Measurement& result);

}
