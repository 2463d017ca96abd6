// Shows a measurement's table where its objects lie: as volumes, and on their surface. The
// measurement must have kept its numbers.
#pragma once

#include "LabelSurfaces/LabelMesher.h"
#include "Regions/Measure/Measurement.h"

namespace voxelcut
{

/// A value for each voxel of the scan, or for each triangle.
struct Painted
{
  const char* name;
  Block values;
  std::size_t count;
  ScalarType type;
  Ranges ranges;
};

/// Each voxel's row in the table, counted from 1, or else 0.
Painted PaintNumbers(const Measurement& measurement);

/// The same for a column, which is chosen as by the setting ColorColumn. Throws InvalidInput.
Painted PaintColumn(const Measurement& measurement, int choice);

struct ObjectSurface
{
  Mesh mesh;
  Painted numbers, column;
};

/// Uses up the measurement's numbers. If there is too much surface, it adds a warning instead.
std::optional<ObjectSurface> MeshObjects(Measurement& measurement, const Geometry& geometry,
  LabelSettings form, int choice, const ExecutionOptions& options, const Progress& progress);

}
