// What measuring a specimen gives, in forms that every front end shows in its own way.
#pragma once

#include "LabelSurfaces/Runs.h"
#include "Mesh/ReportTable.h"
#include "Regions/Measure/Request.h"

namespace voxelcut
{

struct Figure
{
  /// The last four are in world units.
  enum class Kind
  {
    Count,
    Truth,
    Share,
    Grey,
    Length,
    Volume,
    PerLength,
    PerVolume
  };

  const char* name; ///< In VTK's field data.
  const char* key;  ///< In JSON.
  const char* title;
  const char* definition;
  Kind kind;
  double value; ///< NaN if it is not defined.

  /// With its unit. `unit` is that of lengths, or empty.
  std::string Text(const std::string& unit) const;
};

/// A slice through the specimen, thinned out if it is large. The lower of its axes runs fastest.
struct Section
{
  enum Content : std::uint8_t
  {
    Outside,
    Solid,
    OpenPore,
    ClosedPore
  };

  int index; ///< Along its normal, in the scan.
  Index3 size;
  std::array<double, 2> lengths;
  std::vector<float> greys;
  std::vector<std::uint8_t> contents;
};

struct Measurement
{
  SpecimenKind specimen = SpecimenKind::Whole;
  std::string specimenText; ///< Such as "the envelope of the solid".
  ObjectKind objects = ObjectKind::Pores;
  std::vector<Figure> figures;
  /// A row for each object, the largest first. Labels are in their own order.
  std::vector<ReportColumn> table;
  /// Pairs of columns: what is plotted along x, and along y.
  std::vector<ReportColumn> curves;
  std::vector<Section> sections; ///< Across x, y and z.
  /// If it was asked for: each voxel's row, counted from 1, on the scan's whole grid.
  labels::Runs numbered;
  std::vector<Note> warnings;
  ExecutionReport execution;

  /// The figures, a line for each.
  std::string Summary(const std::string& unit) const;
};

}
