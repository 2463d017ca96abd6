// Each adds its part to the module voxelcut._kernels, whose stub file describes them.
#pragma once

#include "Job.h"

#include "Formats/Provenance.h"
#include "LabelSurfaces/LabelMesher.h"

namespace voxelcut::python
{

void BindAlgorithms(nb::module_& module);
void BindFiles(nb::module_& module);
void BindLabels(nb::module_& module);
void BindMeasures(nb::module_& module);
void BindMeshes(nb::module_& module);
void BindObjects(nb::module_& module);

/// `stated` is what a scan's description gave, or empty.
inline Provenance ProvenanceOf(const nb::bytes& stated)
{
  Provenance provenance;
  std::memcpy(&provenance, stated.data(), stated.size() == sizeof(provenance) ? stated.size() : 0);
  return provenance;
}

/// A row has the layer, the value, the name and the colour.
using TableRows = std::vector<std::tuple<int, std::int64_t, std::string, std::optional<Colour>>>;

inline std::map<int, LabelTable> TablesOf(const TableRows& rows)
{
  std::map<int, LabelTable> layers;
  for (const auto& [layer, value, name, colour] : rows)
  {
    layers[layer][value] = { name, colour };
  }
  return layers;
}

inline SimplifyLimits LimitsOf(const Job& job)
{
  return { job.Get<std::int64_t>("Triangles"), job.Get<double>("Tolerance"),
    job.Get<double>("LongestEdge") };
}

inline Precision PrecisionOf(const Job& job)
{
  constexpr Precision Precisions[] = { Precision::Single, Precision::Double, Precision::Automatic };
  return Precisions[job.Get<unsigned>("OutputPointsPrecision") % 3];
}

/// What the surfaces of a label map and of a cut have in common.
inline LabelSettings SmoothFormOf(const Job& job)
{
  LabelSettings settings;
  settings.smoothing = job.Get<double>("Smoothing");
  settings.improve = job.Get<bool>("ImproveTriangles");
  settings.wideIds = settings.ranges = job.Get<bool>("for_vtk");
  settings.attributes.Set(Attribute::Offsets, settings.wideIds);
  return settings;
}

inline SpeckFilter SpecksOf(const Job& job)
{
  return { job.Get<std::size_t>("KeepLargest"), job.Get<double>("MinimumVolume"),
    job.Get<bool>("FillCavities") };
}

}
