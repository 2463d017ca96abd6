// The reports on a mesh as named columns, which every front end shows in its own way.
#pragma once

#include "Mesh/MeshReport.h"

namespace voxelcut
{

struct ReportColumn
{
  enum class Kind
  {
    Count,
    Real,
    Truth
  };

  const char* name; ///< In VTK's field data.
  const char* key;  ///< In JSON, or empty.
  Kind kind;
  int components;
  std::vector<double> values;
};

/// Those that start with Cavity have a row for each cavity, and the others one for each isovalue.
std::vector<ReportColumn> ReportTable(
  const std::vector<MeshReport>& reports, const std::vector<double>& isovalues);

bool DescribesCavities(const ReportColumn& column);

/// How far a simplified mesh is from its input.
ReportColumn DistanceColumn(double distance);

/// A row for each cavity. `unit` is that of lengths.
std::string CavitiesAsCsv(const MeshReport& report, const std::string& unit);

}
