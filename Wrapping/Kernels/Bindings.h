// Each adds its part to the module voxelcut._kernels, whose stub file describes them.
#pragma once

#include "Job.h"

#include "Mesh/MeshReport.h"

namespace voxelcut::python
{

void BindAlgorithms(nb::module_& module);
void BindFiles(nb::module_& module);

inline SpeckFilter SpecksOf(const Job& job)
{
  return { job.Get<std::size_t>("KeepLargest"), job.Get<double>("MinimumVolume"),
    job.Get<bool>("FillCavities") };
}

}
