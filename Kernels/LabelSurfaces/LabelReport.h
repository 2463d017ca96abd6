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
  std::uint64_t cavities = 0;
  std::uint64_t triangles = 0;
  bool closed = true;
  bool manifold = true;
};

/// All but the volume of the voxels.
LabelReport ReportOnLabel(const Mesh& surface, const Threads& threads);

/// Counts each wall once. Cavities are those of background. The mesh has its sides.
MeshReport ReportOnWhole(
  const Mesh& whole, const std::vector<LabelReport>& reports, const Threads& threads);

/// The whole report on any mesh, with its crossings. If it has sides, that on each label too, but
/// for what needs the voxels.
std::vector<ReportColumn> ReportOnAny(const Mesh& given, const Threads& threads);

/// A row for each label.
std::vector<ReportColumn> ReportTable(
  const std::vector<Label>& labels, const std::vector<LabelReport>& reports);

}
