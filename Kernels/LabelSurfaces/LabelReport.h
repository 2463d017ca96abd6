// Measures the surfaces of labels, and checks them.
#pragma once

#include "LabelSurfaces/Palette.h"
#include "Mesh/Mesh.h"
#include "Mesh/ReportTable.h"

namespace voxelcut
{

/// In world units.
struct LabelReport
{
  double voxelVolume = 0;
  double volume = 0;
  double area = 0;
  std::uint64_t pieces = 0;
  std::uint64_t triangles = 0;
  bool closed = true;
  bool manifold = true;
  std::vector<Vector3> holes; ///< A point in each cavity.
};

/// All but the volume of the voxels.
LabelReport ReportOnLabel(const Mesh& surface, const Threads& threads);

/// Counts each wall once. Cavities are those of background. The mesh has its sides and voxel faces.
MeshReport ReportOnWhole(
  const Mesh& whole, const std::vector<LabelReport>& reports, const Threads& threads);

/// A row for each label.
std::vector<ReportColumn> ReportTable(
  const std::vector<Label>& labels, const std::vector<LabelReport>& reports);

}
