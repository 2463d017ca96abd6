// Each adds its part to the module voxelcut._kernels, whose stub file describes them.
#pragma once

#include "Job.h"

#include "LabelSurfaces/LabelMesher.h"

namespace voxelcut::python
{

void BindAlgorithms(nb::module_& module);
void BindFiles(nb::module_& module);
void BindLabels(nb::module_& module);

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
