#include "Conversion/vtkVoxelCutMeshInput.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Conversion/vtkVoxelCutDescription.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkDoubleArray.h>
#include <vtkPolyData.h>

namespace vtkVoxelCut
{

using voxelcut::Attribute;

MeshInput::MeshInput(vtkPolyData* surface)
{
  vtkCellArray* triangles = surface->GetPolys();
  const vtkIdType count = surface->GetNumberOfCells();
  if (count == 0)
  {
    this->Mesh.Add(Attribute::Points, voxelcut::ScalarType::Float32);
    return;
  }
  if (triangles->GetNumberOfCells() != count || triangles->IsHomogeneous() != 3 ||
    !surface->GetPoints())
  {
    throw voxelcut::InvalidInput(surface->GetNumberOfVerts() + surface->GetNumberOfLines() > 0
        ? "The surface has lines or vertices among its cells. Extract its triangles first."
        : "The surface has other cells than triangles. Apply Triangulate first.");
  }
  this->Mesh.counts = { static_cast<std::uint64_t>(surface->GetNumberOfPoints()),
    static_cast<std::uint64_t>(count) };
  vtkSmartPointer<vtkDataArray> points = surface->GetPoints()->GetData();
  if (points->GetDataType() != VTK_FLOAT && points->GetDataType() != VTK_DOUBLE)
  {
    points = vtkSmartPointer<vtkDoubleArray>::New();
    points->DeepCopy(surface->GetPoints()->GetData());
  }
  this->Add(Attribute::Points, points);
  this->Add(Attribute::Triangles, triangles->GetConnectivityArray());
  if (vtkDataArray* sides = surface->GetCellData()->GetArray("BoundaryLabels");
      sides && sides->GetNumberOfComponents() == 2 && sides->GetNumberOfTuples() == count)
  {
    this->Add(Attribute::Sides, sides);
  }
}

void MeshInput::Add(Attribute attribute, vtkDataArray* array)
{
  vtkDataArray* values = this->Arrays.emplace_back(Contiguous(array));
  this->Mesh.Add(attribute, ToScalarType(values->GetDataType()), Values(values));
  const Description* known = DescriptionOf(array);
  voxelcut::Block copy = known ? known->OnDevice.lock() : nullptr;
  if (copy && (this->OnDevice.empty() || known->Device == this->Mesh.device))
  {
    this->Mesh[attribute].device = copy.get();
    this->Mesh[attribute].deviceType = known->DeviceType;
    this->Mesh.device = known->Device;
    this->OnDevice.push_back(std::move(copy));
  }
}

}
