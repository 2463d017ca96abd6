// Hands the kernels' report on a mesh over to a vtkPolyData.
#ifndef vtkVoxelCutMeshReport_h
#define vtkVoxelCutMeshReport_h

#include "Mesh/MeshSurvey.h"
#include "Mesh/ReportTable.h"

class vtkFieldData;
class vtkPolyData;

namespace vtkVoxelCut
{

template <class Filter>
voxelcut::SpeckFilter SpeckFilterOf(Filter* filter)
{
  return { static_cast<std::size_t>(filter->GetKeepLargest()), filter->GetMinimumVolume(),
    filter->GetFillCavities() != 0 };
}

void AddColumns(const std::vector<voxelcut::ReportColumn>& columns, vtkFieldData* arrays);

/// The cell array "RadiiRatio".
void AddRatios(const voxelcut::Mesh& mesh, const voxelcut::Threads& threads, vtkPolyData* output);

}

#endif
