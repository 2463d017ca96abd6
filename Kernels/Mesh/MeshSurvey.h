// Finds and measures the components of one isovalue's surface, a part at a time.
#pragma once

#include "Mesh/Mesh.h"
#include "Mesh/MeshReport.h"
#include "Mesh/Topology.h"

namespace voxelcut
{

class MeshSurvey
{
public:
  /// Throws InvalidInput.
  explicit MeshSurvey(const SpeckFilter& filter);

  /// As MeshSink::Append.
  void Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads);

  /// Reports on what the filter keeps. If that drops any, appends an entry for each point to
  /// `keepPoint`.
  MeshReport Finish(std::vector<bool>& keepPoint);

private:
  std::vector<std::uint32_t> Label(std::size_t ownPoints);
  void Measure(const Mesh& mesh, const Stretch& stretch, const std::vector<std::uint32_t>& labels,
    const Threads& threads);
  void NoteNeighbours(
    const Mesh& mesh, const Stretch& stretch, const std::vector<std::uint32_t>& labels);

  SpeckFilter filter_;
  Topology topology_;
  std::optional<Vector3> origin_;
  // A component gets a label in each part, and labels are joined as later parts connect them.
  std::vector<Component> labelled_;
  std::vector<std::uint32_t> joinedTo_;
  std::vector<std::uint32_t> carried_; // The labels that the last part gave to this one's points.
  std::vector<std::pair<std::uint32_t, std::uint32_t>>
    runs_; // A label, and how many points in a row have it.
};

/// As the base of a tetrahedron whose tip is `origin`.
Component MeasureTriangle(const Mesh& mesh, std::size_t triangle, const Vector3& origin);

/// Writes each triangle's radii ratio.
void MeasureRatios(const Mesh& mesh, float* ratios, const Threads& threads);

/// For a whole mesh: drops the specks of each isovalue's surface, and reports on what is left of
/// it.
std::vector<MeshReport> SurveyMesh(Mesh& mesh, const SpeckFilter& filter, const Threads& threads);

}
