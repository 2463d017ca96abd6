#include "vtkSurfaceWriter.h"

#include "vtkVoxelCutArrays.h"

#include "Meshing/MeshSink.h"

#include <vtkCellArray.h>
#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

vtkStandardNewMacro(vtkSurfaceWriter);

int vtkSurfaceWriter::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkPolyData");
  return 1;
}

void vtkSurfaceWriter::WriteFile(vtkDataObject* input, const voxelcut::Progress& progress)
{
  vtkPolyData* surface = vtkPolyData::SafeDownCast(input);
  vtkCellArray* triangles = surface->GetPolys();
  const int pointType = surface->GetPoints() ? surface->GetPoints()->GetDataType() : VTK_VOID;
  if ((pointType != VTK_FLOAT && pointType != VTK_DOUBLE) || triangles->IsHomogeneous() != 3 ||
    triangles->GetNumberOfCells() != surface->GetNumberOfCells())
  {
    throw voxelcut::InvalidInput("The surface is empty, or has other cells than triangles. Check "
                                 "its source, or triangulate it.");
  }
  const auto file = voxelcut::OpenMeshFile(this->GetFileName());
  if (file->WantsCavities())
  {
    throw voxelcut::InvalidInput(
      "Only vtkScanMesher knows the cavities that this format holds. Write .stl or .ply.");
  }
  vtkDataArray* normals = surface->GetPointData()->GetNormals();
  if (file->WantsNormals() && (!normals || normals->GetDataType() != VTK_FLOAT))
  {
    throw voxelcut::InvalidInput("The surface has no float normals on its points. Compute them.");
  }
  const vtkSmartPointer<vtkDataArray> arrays[] = { vtkVoxelCut::Contiguous(
                                                     surface->GetPoints()->GetData()),
    vtkVoxelCut::Contiguous(triangles->GetConnectivityArray()),
    file->WantsNormals() ? vtkVoxelCut::Contiguous(normals) : nullptr };
  voxelcut::Mesh mesh;
  mesh.counts = { static_cast<std::uint64_t>(surface->GetNumberOfPoints()),
    static_cast<std::uint64_t>(triangles->GetNumberOfCells()) };
  const auto add = [&](voxelcut::Attribute attribute, vtkDataArray* array)
  {
    mesh.Add(
      attribute, vtkVoxelCut::ToScalarType(array->GetDataType()), vtkVoxelCut::Values(array));
  };
  add(voxelcut::Attribute::Points, arrays[0]);
  add(voxelcut::Attribute::Triangles, arrays[1]);
  if (arrays[2])
  {
    add(voxelcut::Attribute::Normals, arrays[2]);
  }
  const voxelcut::Threads threads;
  file->Start(mesh.HasDoublePoints());
  file->Append(mesh, { {}, mesh.counts }, threads);
  progress.Report();
  file->Finish({});
}
