// Images to test on, measures of a mesh, and the fixture that runs a test on each back end.
#pragma once

#include "Environment.h"

#include "vtkGPUMarchingCubes.h"

#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

#include <array>
#include <functional>

using Size = std::array<int, 3>;
using Image = vtkSmartPointer<vtkImageData>;
using Field = std::function<double(int x, int y, int z)>;

vtkSmartPointer<vtkDataArray> MakeArray(
  const Size& size, int type, const char* name, const std::vector<Field>& components);

/// An image with the point scalars "Samples".
Image MakeImage(const Size& size, int type, const Field& field);

/// Whole numbers from 0 to 100 in smooth hills, with a little noise.
Field Hills(unsigned seed);

/// Positive inside a sphere in the middle of a cube of `side` samples.
Field Sphere(int side, double radius);

/// Rotates the image about a skew axis.
void MakeOblique(vtkImageData* image);

struct MeshMeasures
{
  int BoundaryEdges = 0;
  int NonManifoldEdges = 0; ///< Also those whose two triangles disagree about the outside.
  int ZeroAreaTriangles = 0;
  double Area = 0;
  double Volume = 0;
};

MeshMeasures Measure(vtkPolyData* mesh);
void ExpectWatertight(vtkPolyData* mesh);
void ExpectUnitNormals(vtkPolyData* mesh);

/// The points, the triangles and all point arrays.
std::vector<double> Contents(vtkPolyData* mesh);

/// Each triangle's corners and their normals.
void AddTriangles(vtkPolyData* mesh, std::vector<std::vector<double>>& triangles);

/// Collects an algorithm's errors or warnings instead of having them printed.
class Complaints
{
public:
  Complaints(vtkAlgorithm* algorithm, unsigned long event);
  std::string Take();

private:
  std::shared_ptr<std::string> Text;
};

class OnEachBackend : public testing::TestWithParam<int>
{
protected:
  void SetUp() override;
  vtkSmartPointer<vtkGPUMarchingCubes> NewFilter() const;

  /// Updates Filter, which must succeed on this back end.
  vtkPolyData* Contour(vtkImageData* image, double isovalue);

  vtkSmartPointer<vtkGPUMarchingCubes> Filter;
};

#define VOXELCUT_TEST_ON_EACH_BACKEND(Suite) VOXELCUT_TEST_WITH_FIXTURE(Suite, OnEachBackend)

#define VOXELCUT_TEST_WITH_FIXTURE(Suite, Fixture)                                                 \
  using Suite = Fixture; /* NOLINT(bugprone-macro-parentheses) */                                  \
  INSTANTIATE_TEST_SUITE_P(, Suite,                                                                \
    testing::Values(vtkGPUMarchingCubes::BACKEND_CPU, vtkGPUMarchingCubes::BACKEND_CUDA),          \
    [](const auto& test)                                                                           \
    { return test.param == vtkGPUMarchingCubes::BACKEND_CPU ? "CPU" : "CUDA"; })
