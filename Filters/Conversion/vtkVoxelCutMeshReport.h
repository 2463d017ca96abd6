// Hands the kernels' report on a mesh over to a vtkPolyData.
#ifndef vtkVoxelCutMeshReport_h
#define vtkVoxelCutMeshReport_h

#include "Mesh/MeshSurvey.h"

class vtkPolyData;

namespace vtkVoxelCut
{

template <class Filter>
voxelcut::SpeckFilter SpeckFilterOf(Filter* filter)
{
  return { static_cast<std::size_t>(filter->GetKeepLargest()), filter->GetMinimumVolume(),
    filter->GetFillCavities() != 0 };
}

/// Field data with a tuple for each isovalue, and with one for each cavity.
void AddReports(const std::vector<voxelcut::MeshReport>& reports,
  const std::vector<double>& isovalues, vtkPolyData* output);

/// The cell array "RadiiRatio".
void AddRatios(const voxelcut::Mesh& mesh, const voxelcut::Threads& threads, vtkPolyData* output);

}

#endif
