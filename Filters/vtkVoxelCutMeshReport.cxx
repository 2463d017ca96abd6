#include "vtkVoxelCutMeshReport.h"

#include "vtkVoxelCutArrays.h"

#include <vtkCellData.h>
#include <vtkPolyData.h>

namespace vtkVoxelCut
{

void AddReports(const std::vector<voxelcut::MeshReport>& reports,
  const std::vector<double>& isovalues, vtkPolyData* output)
{
  const auto add = [&](int type, const char* name, int components, std::size_t tuples)
  {
    const auto array = Allocate(type, name, components, static_cast<vtkIdType>(tuples));
    output->GetFieldData()->AddArray(array);
    return array.Get();
  };
  const auto addFigure = [&](int type, const char* name, auto member)
  {
    vtkDataArray* array = add(type, name, 1, reports.size());
    for (std::size_t i = 0; i < reports.size(); ++i)
    {
      array->SetTuple1(static_cast<vtkIdType>(i), static_cast<double>(reports[i].*member));
    }
  };
  using Report = voxelcut::MeshReport;
  addFigure(VTK_ID_TYPE, "Triangles", &Report::triangles);
  addFigure(VTK_ID_TYPE, "Components", &Report::components);
  addFigure(VTK_DOUBLE, "Area", &Report::area);
  addFigure(VTK_DOUBLE, "Volume", &Report::volume);
  addFigure(VTK_INT, "Closed", &Report::closed);
  addFigure(VTK_INT, "Manifold", &Report::manifold);
  addFigure(VTK_DOUBLE, "WorstRadiiRatio", &Report::worstRatio);
  addFigure(VTK_DOUBLE, "MeanRadiiRatio", &Report::meanRatio);
  addFigure(VTK_DOUBLE, "ClosedPorosity", &Report::closedPorosity);

  std::size_t count = 0;
  for (const Report& report : reports)
  {
    count += report.cavities.size();
  }
  vtkDataArray* volumes = add(VTK_DOUBLE, "CavityVolume", 1, count);
  vtkDataArray* centres = add(VTK_DOUBLE, "CavityCenter", 3, count);
  vtkDataArray* levels = add(VTK_DOUBLE, "CavityIsovalue", 1, count);
  vtkIdType row = 0;
  for (std::size_t i = 0; i < reports.size(); ++i)
  {
    for (const auto& [volume, centre] : reports[i].cavities)
    {
      volumes->SetTuple1(row, volume);
      centres->SetTuple3(row, centre.x, centre.y, centre.z);
      levels->SetTuple1(row++, isovalues[i]);
    }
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
