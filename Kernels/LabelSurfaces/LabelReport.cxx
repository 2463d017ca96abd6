#include "LabelSurfaces/LabelReport.h"

#include "Core/JobScope.h"
#include "LabelSurfaces/Split.h"
#include "Mesh/MeshSurvey.h"

namespace voxelcut
{

LabelReport ReportOnLabel(const Mesh& surface, const Threads& threads)
{
  Topology topology;
  topology.Append(surface, surface.owned[0], threads);
  LabelReport report;
  report.triangles = surface.counts.triangles;
  std::map<std::uint32_t, Component> components;
  for (std::size_t i = 0; i < surface.counts.triangles; ++i)
  {
    JobScope::PulseAt(i + 1);
    const std::uint32_t root = topology.Roots()[surface.PointOf(i, 0)];
    components[root].Include(MeasureTriangle(surface, i, surface.Position(root)));
  }
  for (const auto& [root, component] : components)
  {
    report.area += component.area;
    report.volume += component.meshVolume;
    report.holes.insert(report.holes.end(), component.meshVolume < 0 ? 1 : 0, component.beside);
  }
  report.pieces = components.size() - report.holes.size();
  for (const std::uint8_t faults : topology.Faults())
  {
    report.closed = report.closed && (faults & Topology::OnBorder) == 0;
    report.manifold = report.manifold && (faults & Topology::NotManifold) == 0;
  }
  return report;
}

MeshReport ReportOnWhole(
  const Mesh& whole, const std::vector<LabelReport>& reports, const Threads& threads)
{
  Mesh outer = OuterSurface(whole);
  MeshReport all = SurveyMesh(outer, {}, threads).front();
  all.components = 0;
  for (const LabelReport& report : reports)
  {
    all.components += report.pieces + report.holes.size();
    all.closed = all.closed && report.closed;
    all.manifold = all.manifold && report.manifold;
  }
  // In fixed chunks, so that the sums do not depend on the threads.
  constexpr std::size_t Chunk = 16384;
  all.triangles = whole.counts.triangles;
  std::vector<Component> sums((all.triangles + Chunk - 1) / Chunk);
  threads.ForEach(sums.size(), 1,
    [&](std::size_t chunk)
    {
      for (std::size_t i = chunk * Chunk; i < std::min((chunk + 1) * Chunk, all.triangles); ++i)
      {
        sums[chunk].Include(MeasureTriangle(whole, i, {}));
      }
    });
  Component walls;
  for (const Component& sum : sums)
  {
    walls.Include(sum);
  }
  if (all.triangles > 0)
  {
    all.area = walls.area;
    all.worstRatio = walls.worstRatio;
    all.meanRatio = walls.ratioSum / static_cast<double>(all.triangles);
  }
  return all;
}

std::vector<ReportColumn> ReportTable(
  const std::vector<Label>& labels, const std::vector<LabelReport>& reports)
{
  using Kind = ReportColumn::Kind;
  std::vector<ReportColumn> table;
  const auto add = [&](const char* name, const char* key, Kind kind, const auto& rows, auto member)
  {
    table.push_back({ name, key, kind, 1, {} });
    for (const auto& row : rows)
    {
      table.back().values.push_back(static_cast<double>(row.*member));
    }
  };
  add("LabelVoxels", "voxels", Kind::Count, labels, &Label::voxels);
  add("LabelVoxelVolume", "voxel_volume", Kind::Real, reports, &LabelReport::voxelVolume);
  add("LabelVolume", "volume", Kind::Real, reports, &LabelReport::volume);
  add("LabelArea", "area", Kind::Real, reports, &LabelReport::area);
  add("LabelPieces", "pieces", Kind::Count, reports, &LabelReport::pieces);
  add("LabelTriangles", "triangles", Kind::Count, reports, &LabelReport::triangles);
  add("LabelClosed", "closed", Kind::Truth, reports, &LabelReport::closed);
  add("LabelManifold", "manifold", Kind::Truth, reports, &LabelReport::manifold);
  return table;
}

}
