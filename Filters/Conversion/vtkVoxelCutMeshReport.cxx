#include "Conversion/vtkVoxelCutMeshReport.h"

#include "Conversion/vtkVoxelCutArrays.h"

#include <vtkCellData.h>
#include <vtkPolyData.h>

namespace vtkVoxelCut
{

void AddColumns(const std::vector<voxelcut::ReportColumn>& columns, vtkFieldData* arrays)
{
  using Kind = voxelcut::ReportColumn::Kind;
  for (const auto& [name, key, kind, components, values] : columns)
  {
    const int type = kind == Kind::Count ? VTK_ID_TYPE : kind == Kind::Real ? VTK_DOUBLE : VTK_INT;
    const auto array =
      Allocate(type, name, components, static_cast<vtkIdType>(values.size()) / components);
    for (vtkIdType row = 0; row < array->GetNumberOfTuples(); ++row)
    {
      array->SetTuple(row, &values[row * components]);
    }
    arrays->AddArray(array);
  }
}

void AddRatios(const voxelcut::Mesh& mesh, const voxelcut::Threads& threads, vtkPolyData* output)
{
  const auto ratios =
    Allocate(VTK_FLOAT, "RadiiRatio", 1, static_cast<vtkIdType>(mesh.counts.triangles));
  MeasureRatios(mesh, static_cast<float*>(Values(ratios)), threads);
  output->GetCellData()->AddArray(ratios);
}

}
