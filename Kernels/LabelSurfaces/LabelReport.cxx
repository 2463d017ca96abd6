#include "LabelSurfaces/LabelReport.h"

#include "Core/JobScope.h"
#include "LabelSurfaces/Split.h"
#include "Mesh/Examination.h"
#include "Mesh/MeshSurvey.h"
#include "Mesh/Welding.h"

namespace voxelcut
{
namespace
{

std::vector<ReportColumn> WithCrossings(MeshReport report, const Mesh& mesh, const Threads& threads)
{
  report.crossings = CountCrossings(mesh, threads);
  std::vector<ReportColumn> table = ReportTable({ report }, { 0 });
  table.pop_back(); // There is no isovalue.
  return table;
}

/// Separate triangles, as STL has them, and the seams between pieces are no fault. Nor does a
/// triangle with two corners in one place leave a hole.
std::vector<ReportColumn> ReportOnStitched(
  const Mesh& given, const MeshReport& unstitched, const Threads& threads)
{
  std::vector<std::int64_t> ids;
  for (std::size_t i = 0; i < given.counts.triangles; ++i)
  {
    JobScope::PulseAt(i + 1);
    const auto isCollapsed = [&](std::size_t from, std::size_t to)
    { return given.Position(given.PointOf(i, to)) == given.Position(given.PointOf(i, from)); };
    if (!isCollapsed(0, 1) && !isCollapsed(1, 2) && !isCollapsed(2, 0))
    {
      for (std::size_t corner = 0; corner < 3; ++corner)
      {
        ids.push_back(static_cast<std::int64_t>(given.PointOf(i, corner)));
      }
    }
  }
  Mesh kept = given;
  kept.counts.triangles = ids.size() / 3;
  kept[Attribute::Triangles].type = ScalarType::Int64;
  kept[Attribute::Triangles].host = reinterpret_cast<std::byte*>(ids.data());
  const std::optional<WeldedMesh> welded = Weld(kept, {}, false, threads);
  const Mesh& stitched = welded ? welded->mesh : kept;
  MeshReport report = ExamineMesh(stitched, threads);
  report.triangles = unstitched.triangles;
  report.worstRatio = unstitched.worstRatio;
  report.meanRatio = unstitched.meanRatio;
  return WithCrossings(report, stitched, threads);
}

}

LabelReport ReportOnLabel(const Mesh& surface, const Threads& threads)
{
  LabelReport report;
  report.triangles = surface.counts.triangles;
  for (const Component& component : MeasureShells(surface, threads).components)
  {
    report.area += component.area;
    report.volume += component.meshVolume;
    ++(component.meshVolume < 0 ? report.cavities : report.pieces);
    report.closed = report.closed && (component.faults & Topology::OnBorder) == 0;
    report.manifold = report.manifold && (component.faults & Topology::NotManifold) == 0;
  }
  return report;
}

MeshReport ReportOnWhole(
  const Mesh& whole, const std::vector<LabelReport>& reports, const Threads& threads)
{
  MeshReport all = ExamineMesh(OuterSurface(whole), threads);
  all.components = 0;
  for (const LabelReport& report : reports)
  {
    all.components += report.pieces + report.cavities;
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

std::vector<ReportColumn> ReportOnAny(const Mesh& given, const Threads& threads)
{
  if (!given.Has(Attribute::Sides))
  {
    const MeshReport report = ExamineMesh(given, threads);
    return report.closed ? WithCrossings(report, given, threads)
                         : ReportOnStitched(given, report, threads);
  }
  const std::vector<Label> labels = DescribeLabels(given, {});
  std::vector<LabelReport> reports(labels.size());
  SplitByLabel(given, labels, threads,
    [&](std::size_t number, const Mesh& part) { reports[number] = ReportOnLabel(part, threads); });
  std::vector<ReportColumn> table =
    WithCrossings(ReportOnWhole(given, reports, threads), given, threads);
  const std::vector<ReportColumn> ofLabels = ReportTable(labels, reports);
  table.insert(table.end(), ofLabels.begin() + 2, ofLabels.end());
  return table;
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
