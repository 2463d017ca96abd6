#include "Mesh/ReportTable.h"

#include "Core/Errors.h"

#include <iomanip>

namespace voxelcut
{

std::vector<ReportColumn> ReportTable(
  const std::vector<MeshReport>& reports, const std::vector<double>& isovalues)
{
  using Kind = ReportColumn::Kind;
  std::vector<ReportColumn> table;
  const auto add = [&](const char* name, const char* key, Kind kind, auto member)
  {
    table.push_back({ name, key, kind, 1, {} });
    for (const MeshReport& report : reports)
    {
      table.back().values.push_back(static_cast<double>(report.*member));
    }
  };
  add("Triangles", "triangles", Kind::Count, &MeshReport::triangles);
  add("Components", "components", Kind::Count, &MeshReport::components);
  add("Area", "area", Kind::Real, &MeshReport::area);
  add("Volume", "volume", Kind::Real, &MeshReport::volume);
  add("Closed", "closed", Kind::Truth, &MeshReport::closed);
  add("Manifold", "manifold", Kind::Truth, &MeshReport::manifold);
  if (!reports.empty() && reports.front().crossings)
  {
    table.push_back({ "Crossings", "crossings", Kind::Count, 1,
      { static_cast<double>(reports.front().crossings.value_or(0)) } });
  }
  add("WorstRadiiRatio", "worst_radii_ratio", Kind::Real, &MeshReport::worstRatio);
  add("MeanRadiiRatio", "mean_radii_ratio", Kind::Real, &MeshReport::meanRatio);
  const auto addShare = [&](const char* name, const char* key, double Porosity::*share)
  {
    table.push_back({ name, key, Kind::Real, 1, {} });
    for (const MeshReport& report : reports)
    {
      table.back().values.push_back(report.porosity.value_or(Porosity()).*share);
    }
  };
  if (!reports.empty() && reports.front().porosity)
  {
    addShare("TotalPorosity", "total_porosity", &Porosity::total);
    addShare("OpenPorosity", "open_porosity", &Porosity::open);
    addShare("ClosedPorosity", "closed_porosity", &Porosity::closed);
  }

  ReportColumn volumes = { "CavityVolume", "", Kind::Real, 1, {} };
  ReportColumn centres = { "CavityCenter", "", Kind::Real, 3, {} };
  ReportColumn levels = { "CavityIsovalue", "", Kind::Real, 1, {} };
  for (std::size_t i = 0; i < reports.size(); ++i)
  {
    for (const auto& [volume, centre] : reports[i].cavities)
    {
      volumes.values.push_back(volume);
      centres.values.insert(centres.values.end(), { centre.x, centre.y, centre.z });
      levels.values.push_back(isovalues[i]);
    }
  }
  table.insert(table.end(), { volumes, centres, levels });
  return table;
}

bool DescribesCavities(const ReportColumn& column)
{
  return std::string(column.name).rfind("Cavity", 0) == 0;
}

ReportColumn DistanceColumn(double distance)
{
  return { "Distance", "distance", ReportColumn::Kind::Real, 1, { distance } };
}

std::string CavitiesAsCsv(const MeshReport& report, const std::string& unit)
{
  std::string table =
    Message("cavity,volume_", unit, "3,x_", unit, ",y_", unit, ",z_", unit, "\r\n");
  std::size_t row = 0;
  for (const auto& [volume, centre] : report.cavities)
  {
    table += Message(std::setprecision(9), ++row, ',', volume, ',', centre.x, ',', centre.y, ',',
      centre.z, "\r\n");
  }
  return table;
}

}
