#include "Conversion/vtkVoxelCutMeshOutput.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Conversion/vtkVoxelCutDescription.h"
#include "Conversion/vtkVoxelCutImageInput.h"

#include "Isosurface/Attributes.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkIdList.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkTypeInt32Array.h>
#include <vtkTypeInt64Array.h>

namespace vtkVoxelCut
{
namespace
{

using voxelcut::Attribute;

/// Has an empty array use the mesh's memory.
vtkSmartPointer<vtkDataArray> Share(
  const voxelcut::Mesh& mesh, Attribute attribute, vtkSmartPointer<vtkDataArray> array)
{
  const voxelcut::MeshArray& from = mesh[attribute];
  Adopt(array, from.host, static_cast<vtkIdType>(mesh.Tuples(attribute)) * from.components,
    mesh.hostStorage);
  Describe(array,
    { from.ranges, voxelcut::Block(mesh.deviceStorage, from.device), from.deviceType,
      mesh.device });
  return array;
}

vtkSmartPointer<vtkDataArray> NamedArray(
  const voxelcut::Mesh& mesh, Attribute attribute, int vtkType, const char* name)
{
  return Share(mesh, attribute, Allocate(vtkType, name, mesh[attribute].components, 0));
}

/// Given arrays of another class than IdArray, the cells would make new ones over their memory.
template <class IdArray>
void SetTriangles(const voxelcut::Mesh& mesh, vtkCellArray* cells)
{
  const auto ids = [&](Attribute attribute) -> vtkSmartPointer<IdArray>
  { return IdArray::SafeDownCast(Share(mesh, attribute, NewIdArray(mesh.HasWideIds()))); };
  if (NeedsOffsets)
  {
    cells->SetData(ids(Attribute::Offsets).Get(), ids(Attribute::Triangles).Get());
  }
  else
  {
    cells->SetData(3, ids(Attribute::Triangles));
  }
}

/// Arrays that describe the samples themselves mean nothing on a surface.
bool IsCarried(vtkDataSetAttributes* arrays, vtkAbstractArray* array, vtkIdType tuples)
{
  return array != arrays->GetAbstractArray(vtkDataSetAttributes::GhostArrayName()) &&
    array != arrays->GetGlobalIds() && array->GetNumberOfTuples() >= tuples;
}

void AddLike(
  vtkDataSetAttributes* from, int index, vtkAbstractArray* array, vtkDataSetAttributes* to)
{
  array->SetName(from->GetArrayName(index));
  array->CopyComponentNames(from->GetAbstractArray(index));
  const int added = to->AddArray(array);
  const int role = from->IsArrayAnAttribute(index);
  if (role >= 0 && !to->GetAbstractAttribute(role))
  {
    to->SetActiveAttribute(added, role);
  }
}

vtkSmartPointer<vtkAbstractArray> Gather(vtkAbstractArray* array, vtkIdList* ids)
{
  const int type = array->GetDataType();
  vtkSmartPointer<vtkAbstractArray> gathered = array->IsNumeric() && type != VTK_BIT
    ? vtkSmartPointer<vtkAbstractArray>(NewArray(type))
    : vtk::TakeSmartPointer(vtkAbstractArray::CreateArray(type));
  gathered->SetNumberOfComponents(array->GetNumberOfComponents());
  gathered->SetNumberOfTuples(ids->GetNumberOfIds());
  if (ids->GetNumberOfIds() > 0)
  {
    array->GetTuples(ids, gathered);
  }
  return gathered;
}

vtkSmartPointer<vtkAbstractArray> AtPoints(
  const voxelcut::Mesh& mesh, vtkAbstractArray* array, const voxelcut::Threads& threads)
{
  const auto count = static_cast<vtkIdType>(mesh.counts.points);
  if (vtkDataArray* numbers = vtkDataArray::SafeDownCast(array))
  {
    const auto values = Contiguous(numbers);
    const voxelcut::ScalarType type = ToScalarType(values->GetDataType());
    const int components = values->GetNumberOfComponents();
    auto result = Allocate(ToVTKType(InterpolatedType(type)), nullptr, components, count);
    InterpolateAttribute(mesh, Values(values), type, components, Values(result), threads);
    return result;
  }
  vtkNew<vtkIdList> nearest;
  nearest->SetNumberOfIds(count);
  threads.Generate(nearest->begin(), mesh.counts.points,
    [&](std::size_t i)
    {
      const voxelcut::PointSource& source = mesh.Host<voxelcut::PointSource>(Attribute::Sources)[i];
      return source.weight <= 0.5 ? source.from : source.to;
    });
  return Gather(array, nearest);
}

/// For each triangle, the image's cell that it lies in. Where cell data was contoured, the cubes
/// join the cells' centres, and this is the image's point in the middle of the cube.
void FindCubes(const voxelcut::Mesh& mesh, const Samples& input, const voxelcut::Threads& threads,
  vtkIdList* ids)
{
  int points[3];
  input.Image->GetDimensions(points);
  ids->SetNumberOfIds(static_cast<vtkIdType>(mesh.counts.triangles));
  const int shift = input.OnCells ? 0 : 1;
  threads.Generate(ids->begin(), mesh.counts.triangles,
    [&](std::size_t triangle)
    {
      vtkIdType cube = mesh.Host<std::int64_t>(Attribute::Cells)[triangle];
      vtkIdType id = 0;
      vtkIdType step = 1;
      for (int axis = 0; axis < 3; ++axis)
      {
        const vtkIdType cubes = mesh.volumeSize[axis] + 1;
        const vtkIdType size = std::max(points[axis] - shift, 1);
        id += step * std::clamp<vtkIdType>(cube % cubes - shift, 0, size - 1);
        cube /= cubes;
        step *= size;
      }
      return id;
    });
}

/// The report and the normals are made anew, and the mesh has its sides itself.
bool FollowsSimplifying(vtkPolyData* input, int place, int index)
{
  vtkDataSetAttributes* arrays = input->GetAttributes(place);
  vtkAbstractArray* array = arrays->GetAbstractArray(index);
  const std::string name = array->GetName() ? array->GetName() : "";
  return IsCarried(arrays, array, input->GetNumberOfElements(place)) &&
    array != arrays->GetNormals() && name != "Normals" && name != "RadiiRatio" &&
    !(place == vtkDataObject::CELL && name == "BoundaryLabels" &&
      array->GetNumberOfComponents() == 2);
}

vtkSmartPointer<vtkAbstractArray> Carried(
  const voxelcut::Simplified& light, int place, vtkAbstractArray* array)
{
  const bool onPoints = place == vtkDataObject::POINT;
  const auto count =
    static_cast<vtkIdType>(onPoints ? light.mesh.counts.points : light.mesh.counts.triangles);
  if (vtkDataArray* numbers = vtkDataArray::SafeDownCast(array); numbers && onPoints)
  {
    const auto values = Contiguous(numbers);
    const int components = values->GetNumberOfComponents();
    auto result = Allocate(values->GetDataType(), nullptr, components, count);
    CarryOver(light.pointOrigins, Values(values), ToScalarType(values->GetDataType()), components,
      Values(result), voxelcut::Threads());
    return result;
  }
  vtkNew<vtkIdList> nearest;
  nearest->SetNumberOfIds(count);
  for (vtkIdType i = 0; i < count; ++i)
  {
    nearest->SetId(i, onPoints ? light.pointOrigins[i].points[0] : light.triangleOrigins[i]);
  }
  return Gather(array, nearest);
}

}

bool HasArraysToCarry(vtkPolyData* input)
{
  bool any = false;
  for (const int place : { vtkDataObject::POINT, vtkDataObject::CELL })
  {
    for (int i = 0; i < input->GetAttributes(place)->GetNumberOfArrays(); ++i)
    {
      any = any || FollowsSimplifying(input, place, i);
    }
  }
  return any;
}

void CarryArrays(const voxelcut::Simplified& light, vtkPolyData* input, vtkPolyData* output)
{
  for (const int place : { vtkDataObject::POINT, vtkDataObject::CELL })
  {
    vtkDataSetAttributes* arrays = input->GetAttributes(place);
    for (int i = 0; i < arrays->GetNumberOfArrays(); ++i)
    {
      if (FollowsSimplifying(input, place, i))
      {
        AddLike(arrays, i, Carried(light, place, arrays->GetAbstractArray(i)),
          output->GetAttributes(place));
      }
    }
  }
}

void SetMesh(const voxelcut::Mesh& mesh, vtkPolyData* output)
{
  vtkNew<vtkPoints> points;
  points->SetData(
    NamedArray(mesh, Attribute::Points, ToVTKType(mesh[Attribute::Points].type), "Points"));
  output->SetPoints(points);

  vtkNew<vtkCellArray> triangles;
  if (mesh.counts.triangles > 0)
  {
    (mesh.HasWideIds() ? SetTriangles<vtkTypeInt64Array> : SetTriangles<vtkTypeInt32Array>)(mesh,
      triangles);
  }
  output->SetPolys(triangles);

  if (mesh.Has(Attribute::Normals))
  {
    output->GetPointData()->SetNormals(NamedArray(mesh, Attribute::Normals, VTK_FLOAT, "Normals"));
  }
  if (mesh.Has(Attribute::Gradients))
  {
    output->GetPointData()->SetVectors(
      NamedArray(mesh, Attribute::Gradients, VTK_FLOAT, "Gradients"));
  }
  if (mesh.Has(Attribute::Sides))
  {
    output->GetCellData()->AddArray(
      NamedArray(mesh, Attribute::Sides, ToVTKType(mesh[Attribute::Sides].type), "BoundaryLabels"));
  }
  if (mesh.Has(Attribute::Colours))
  {
    output->GetCellData()->SetScalars(
      NamedArray(mesh, Attribute::Colours, VTK_UNSIGNED_CHAR, "Colors"));
  }
}

void SetScalars(const voxelcut::Mesh& mesh, int vtkType, const char* name, vtkPolyData* output)
{
  // Our own normals and gradients keep their names.
  const bool taken = name && output->GetPointData()->HasArray(name);
  output->GetPointData()->SetScalars(
    NamedArray(mesh, Attribute::Scalars, vtkType, taken ? "Isovalue" : name));
}

void AddAttributes(const voxelcut::Mesh& mesh, const Samples& input,
  const voxelcut::Threads& threads, vtkPolyData* output)
{
  vtkImageData* image = input.Image;
  const int besideType = input.Place();
  vtkDataSetAttributes* beside = image->GetAttributes(besideType);
  for (int i = 0; i < beside->GetNumberOfArrays(); ++i)
  {
    vtkAbstractArray* array = beside->GetAbstractArray(i);
    if (array != input.Array && IsCarried(beside, array, image->GetNumberOfElements(besideType)) &&
      !(array->GetName() && output->GetPointData()->HasArray(array->GetName())))
    {
      AddLike(beside, i, AtPoints(mesh, array, threads), output->GetPointData());
    }
  }

  const int betweenType = input.OnCells ? vtkDataObject::POINT : vtkDataObject::CELL;
  vtkDataSetAttributes* between = image->GetAttributes(betweenType);
  vtkNew<vtkIdList> cubes;
  if (between->GetNumberOfArrays() > 0)
  {
    FindCubes(mesh, input, threads, cubes);
  }
  for (int i = 0; i < between->GetNumberOfArrays(); ++i)
  {
    vtkAbstractArray* array = between->GetAbstractArray(i);
    if (IsCarried(between, array, image->GetNumberOfElements(betweenType)))
    {
      AddLike(between, i, Gather(array, cubes), output->GetCellData());
    }
  }
}

}
