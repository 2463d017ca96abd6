#include "Filters/Support.h"

#include "vtkVoxelCutRuntime.h"

#include <vtkCallbackCommand.h>
#include <vtkExecutive.h>
#include <vtkIdList.h>
#include <vtkMath.h>

#include <cmath>
#include <map>

vtkSmartPointer<vtkDataArray> MakeArray(
  const Size& size, int type, const char* name, const std::vector<Field>& components)
{
  auto array = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(type));
  array->SetName(name);
  array->SetNumberOfComponents(static_cast<int>(components.size()));
  const int count = size[0] * size[1] * size[2];
  array->SetNumberOfTuples(count);
  for (int i = 0; i < count; ++i)
  {
    for (int c = 0; c < array->GetNumberOfComponents(); ++c)
    {
      array->SetComponent(
        i, c, components[c](i % size[0], i / size[0] % size[1], i / size[0] / size[1]));
    }
  }
  return array;
}

Image MakeImage(const Size& size, int type, const Field& field)
{
  auto image = Image::New();
  image->SetDimensions(size.data());
  image->GetPointData()->SetScalars(MakeArray(size, type, "Samples", { field }));
  return image;
}

Field Hills(unsigned seed)
{
  return [seed](int x, int y, int z)
  {
    const double hills = std::sin(0.4 * x + seed) + std::sin(0.3 * y + 1) + std::cos(0.5 * z);
    return std::round(50 + 15 * hills + 4 * std::sin(1e3 * (x + 37.1 * y + 91.7 * z) + seed));
  };
}

Field Sphere(int side, double radius)
{
  const double centre = 0.5 * (side - 1);
  return [=](int x, int y, int z)
  { return radius - std::hypot(x - centre - 0.1, y - centre + 0.2, z - centre); };
}

void MakeOblique(vtkImageData* image)
{
  image->SetDirectionMatrix(0.36, 0.48, -0.8, -0.8, 0.6, 0, 0.48, 0.64, 0.6);
}

MeshMeasures Measure(vtkPolyData* mesh)
{
  MeshMeasures measures;
  std::map<std::pair<vtkIdType, vtkIdType>, std::array<int, 2>> uses;
  vtkNew<vtkIdList> ids;
  double centre[3];
  mesh->GetCenter(centre);
  for (vtkIdType cell = 0; cell < mesh->GetNumberOfCells(); ++cell)
  {
    mesh->GetPolys()->GetCellAtId(cell, ids);
    double corners[3][3];
    for (int i = 0; i < 3; ++i)
    {
      const vtkIdType from = ids->GetId(i);
      const vtkIdType to = ids->GetId((i + 1) % 3);
      ++uses[std::minmax(from, to)][from < to ? 0 : 1];
      mesh->GetPoint(from, corners[i]);
    }
    double u[3];
    double v[3];
    double normal[3];
    vtkMath::Subtract(corners[1], corners[0], u);
    vtkMath::Subtract(corners[2], corners[0], v);
    vtkMath::Cross(u, v, normal);
    vtkMath::Subtract(corners[0], centre, u);
    measures.Area += vtkMath::Norm(normal) / 2;
    measures.Volume += vtkMath::Dot(normal, u) / 6;
    measures.ZeroAreaTriangles += vtkMath::Norm(normal) > 0 ? 0 : 1;
  }
  for (const auto& [edge, counts] : uses)
  {
    measures.BoundaryEdges += counts[0] + counts[1] == 1 ? 1 : 0;
    measures.NonManifoldEdges += counts[0] > 1 || counts[1] > 1 ? 1 : 0;
  }
  return measures;
}

void ExpectWatertight(vtkPolyData* mesh)
{
  const MeshMeasures measures = Measure(mesh);
  EXPECT_EQ(measures.BoundaryEdges, 0);
  EXPECT_EQ(measures.NonManifoldEdges, 0);
  EXPECT_EQ(measures.ZeroAreaTriangles, 0);
  EXPECT_GT(measures.Volume, 0);
}

void ExpectUnitNormals(vtkPolyData* mesh)
{
  vtkDataArray* normals = mesh->GetPointData()->GetNormals();
  ASSERT_EQ(normals->GetNumberOfTuples(), mesh->GetNumberOfPoints());
  for (vtkIdType i = 0; i < normals->GetNumberOfTuples(); ++i)
  {
    ASSERT_NEAR(vtkMath::Norm(normals->GetTuple3(i)), 1, 1e-6) << "point " << i;
  }
}

std::vector<double> Contents(vtkPolyData* mesh)
{
  std::vector<vtkDataArray*> arrays = { mesh->GetPoints()->GetData(),
    mesh->GetPolys()->GetConnectivityArray(), mesh->GetPolys()->GetOffsetsArray() };
  for (int i = 0; i < mesh->GetPointData()->GetNumberOfArrays(); ++i)
  {
    arrays.push_back(mesh->GetPointData()->GetArray(i));
  }
  std::vector<double> values;
  for (vtkDataArray* array : arrays)
  {
    for (vtkIdType i = 0; i < array->GetNumberOfTuples(); ++i)
    {
      const double* tuple = array->GetTuple(i);
      values.insert(values.end(), tuple, tuple + array->GetNumberOfComponents());
    }
  }
  return values;
}

void AddTriangles(vtkPolyData* mesh, std::vector<std::vector<double>>& triangles)
{
  for (vtkIdType cell = 0; cell < mesh->GetNumberOfCells(); ++cell)
  {
    std::vector<double>& values = triangles.emplace_back();
    for (int corner = 0; corner < 3; ++corner)
    {
      const vtkIdType id = mesh->GetCell(cell)->GetPointId(corner);
      for (vtkDataArray* array :
        { mesh->GetPoints()->GetData(), mesh->GetPointData()->GetNormals() })
      {
        values.insert(values.end(), array->GetTuple3(id), array->GetTuple3(id) + 3);
      }
    }
  }
}

Complaints::Complaints(vtkAlgorithm* algorithm, unsigned long event)
  : Text(std::make_shared<std::string>())
{
  using Shared = std::shared_ptr<std::string>;
  vtkNew<vtkCallbackCommand> collect;
  collect->SetClientData(new Shared(this->Text));
  collect->SetClientDataDeleteCallback([](void* text) { delete static_cast<Shared*>(text); });
  collect->SetCallback([](vtkObject*, unsigned long, void* text, void* message)
    { **static_cast<Shared*>(text) += static_cast<const char*>(message); });
  algorithm->AddObserver(event, collect);
  algorithm->GetExecutive()->AddObserver(event, collect);
}

std::string Complaints::Take()
{
  return std::exchange(*this->Text, "");
}

void OnEachBackend::SetUp()
{
  if (GetParam() == vtkGPUMarchingCubes::BACKEND_CUDA)
  {
    NeedGpu(vtkVoxelCutRuntime::GetCUDAProblem());
  }
  this->Filter = this->NewFilter();
}

vtkSmartPointer<vtkGPUMarchingCubes> OnEachBackend::NewFilter() const
{
  auto filter = vtkSmartPointer<vtkGPUMarchingCubes>::New();
  filter->SetBackend(GetParam());
  return filter;
}

vtkPolyData* OnEachBackend::Contour(vtkImageData* image, double isovalue)
{
  this->Filter->SetInputData(image);
  this->Filter->SetValue(0, isovalue);
  this->Filter->Update();
  EXPECT_STREQ(
    this->Filter->GetLastBackend(), GetParam() == vtkGPUMarchingCubes::BACKEND_CPU ? "CPU" : "CUDA")
    << this->Filter->GetLastError();
  return this->Filter->GetOutput();
}
