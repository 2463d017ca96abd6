#include "Filters/Support.h"

#include "vtkScanReader.h"

#include <vtkFlyingEdges3D.h>
#include <vtkMath.h>
#include <vtkNIFTIImageReader.h>
#include <vtkSOADataArrayTemplate.h>
#include <vtkStringArray.h>

#include <cmath>
#include <numeric>

namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(LikeFlyingEdges);

using Point = std::array<double, 3>;

Point IndexOf(vtkImageData* image, vtkPolyData* mesh, vtkIdType id)
{
  Point index{};
  image->TransformPhysicalPointToContinuousIndex(mesh->GetPoint(id), index.data());
  return index;
}

/// The points in an order that both filters agree on, even where flying edges' points coincide.
/// It comes from a surface on the same edges, whose points lie at their middles.
template <class Filter>
std::vector<vtkIdType> OrderByEdge(vtkImageData* image, int component, vtkGPUMarchingCubes* ours)
{
  std::vector<std::array<long, 4>> edges;
  vtkDataArray* samples = image->GetPointData()->GetScalars();
  for (int contour = 0; contour < ours->GetNumberOfContours(); ++contour)
  {
    const int* size = image->GetDimensions();
    const Image mask = MakeImage({ size[0], size[1], size[2] }, VTK_UNSIGNED_CHAR,
      [&, isovalue = ours->GetValue(contour)](int x, int y, int z)
      { return samples->GetComponent((z * size[1] + y) * size[0] + x, component) >= isovalue; });
    vtkNew<Filter> filter;
    if constexpr (std::is_same_v<Filter, vtkGPUMarchingCubes>)
    {
      filter->SetBackend(ours->GetBackend());
    }
    filter->SetInputData(mask);
    filter->SetValue(0, 0.5);
    filter->Update();
    for (vtkIdType id = 0; id < filter->GetOutput()->GetNumberOfPoints(); ++id)
    {
      const double* p = filter->GetOutput()->GetPoint(id);
      edges.push_back(
        { contour, std::lround(2 * p[0]), std::lround(2 * p[1]), std::lround(2 * p[2]) });
    }
  }
  std::vector<vtkIdType> order(edges.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return edges[a] < edges[b]; });
  return order;
}

/// Compares an updated filter, point by point, with flying edges at the same isovalues.
void ExpectTwins(vtkGPUMarchingCubes* ours, vtkImageData* image)
{
  vtkNew<vtkFlyingEdges3D> peer;
  peer->SetInputData(image);
  peer->SetArrayComponent(ours->GetArrayComponent());
  peer->SetComputeGradients(ours->GetComputeGradients());
  peer->SetInterpolateAttributes(ours->GetInterpolateAttributes());
  for (int i = 0; i < ours->GetNumberOfContours(); ++i)
  {
    peer->SetValue(i, ours->GetValue(i));
  }
  peer->Update();
  vtkPolyData* mesh = ours->GetOutput();
  vtkPolyData* twin = peer->GetOutput();
  ASSERT_EQ(mesh->GetNumberOfPoints(), twin->GetNumberOfPoints());
  ASSERT_EQ(mesh->GetNumberOfPolys(), twin->GetNumberOfPolys());
  ExpectUnitNormals(mesh);

  const auto order = OrderByEdge<vtkGPUMarchingCubes>(image, ours->GetArrayComponent(), ours);
  const auto twinOrder = OrderByEdge<vtkFlyingEdges3D>(image, ours->GetArrayComponent(), ours);
  ASSERT_EQ(static_cast<vtkIdType>(order.size()), mesh->GetNumberOfPoints());
  for (std::size_t i = 0; i < order.size(); ++i)
  {
    const Point a = IndexOf(image, mesh, order[i]);
    const Point b = IndexOf(image, twin, twinOrder[i]);
    ASSERT_LT(std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]), 0.005);
  }

  vtkPointData* twinArrays = twin->GetPointData();
  ASSERT_EQ(mesh->GetPointData()->GetNumberOfArrays(), twinArrays->GetNumberOfArrays());
  for (int a = 0; a < twinArrays->GetNumberOfArrays(); ++a)
  {
    vtkDataArray* expected = twinArrays->GetArray(a);
    vtkDataArray* actual = mesh->GetPointData()->GetArray(expected->GetName());
    SCOPED_TRACE(expected->GetName());
    ASSERT_NE(actual, nullptr);
    ASSERT_EQ(actual->GetDataType(), expected->GetDataType());
    ASSERT_EQ(actual->GetNumberOfComponents(), expected->GetNumberOfComponents());
    for (std::size_t i = 0; i < order.size(); ++i)
    {
      // Where the gradient vanishes, flying edges' normal is zero or rounding noise.
      if (expected == twinArrays->GetNormals() &&
        vtkMath::Norm(twinArrays->GetArray("Gradients")->GetTuple3(twinOrder[i])) < 1e-3)
      {
        continue;
      }
      for (int c = 0; c < expected->GetNumberOfComponents(); ++c)
      {
        const double value = expected->GetComponent(twinOrder[i], c);
        ASSERT_NEAR(actual->GetComponent(order[i], c), value, 1e-4 * (1 + std::abs(value)));
      }
    }
  }
}

TEST_P(LikeFlyingEdges, OnRealVolumes)
{
  const auto folder = DataFolder() / "volumes";
  if (!std::filesystem::exists(folder))
  {
    GTEST_SKIP() << folder << " is missing. Set VOXELCUT_DATA.";
  }
  struct Case
  {
    std::string File;
    double Isovalue;
    vtkIdType Triangles;
  };
  this->Filter->ComputeGradientsOn();
  this->Filter->InterpolateAttributesOn();
  for (const Case& scan :
    { Case{ "fuel.nrrd", 10, 11702 }, { "hydrogenAtom.nrrd", 20, 47864 },
      { "nucleon.nrrd", 100, 8176 }, { "engine.nrrd", 155, 207914 }, { "bonsai.nrrd", 50, 669800 },
      { "neghip.nrrd", 60, 28046 }, { "lobster.nrrd", 40, 322876 },
      { "marschnerlobb.nrrd", 127, 21082 }, { "head_t1.nii.gz", 60, 0 } })
  {
    SCOPED_TRACE(scan.File);
    ASSERT_TRUE(std::filesystem::exists(folder / scan.File));
    vtkNew<vtkScanReader> nrrd;
    vtkNew<vtkNIFTIImageReader> nifti;
    nrrd->SetFileName((folder / scan.File).c_str());
    nifti->SetFileName((folder / scan.File).c_str());
    vtkImageAlgorithm* reader = nifti;
    reader = scan.Triangles > 0 ? nrrd : reader;
    reader->Update();
    vtkImageData* image = reader->GetOutput();
    const int* size = image->GetDimensions();
    image->GetPointData()->AddArray(MakeArray({ size[0], size[1], size[2] }, VTK_SHORT, "Ramp",
      { [](int x, int y, int z) { return x - 2 * y + 3 * z; } }));
    const vtkIdType triangles = this->Contour(image, scan.Isovalue)->GetNumberOfPolys();
    EXPECT_TRUE(scan.Triangles > 0 ? triangles == scan.Triangles : triangles > 100000) << triangles;
    ExpectTwins(this->Filter, image);
  }
}

TEST_P(LikeFlyingEdges, InAll256Cases)
{
  this->Filter->ComputeGradientsOn();
  for (int inside = 1; inside < 255; ++inside)
  {
    SCOPED_TRACE(inside);
    const Image cube = MakeImage({ 2, 2, 2 }, VTK_FLOAT,
      [=](int x, int y, int z) { return (inside >> (x + 2 * y + 4 * z) & 1) * (2 + x + y + z); });
    this->Contour(cube, 1);
    ExpectTwins(this->Filter, cube);
  }
}

TEST_P(LikeFlyingEdges, InEveryScalarType)
{
  this->Filter->ComputeGradientsOn();
  const Image reference = MakeImage({ 21, 18, 19 }, VTK_DOUBLE, Hills(1));
  const auto expected = Contents(this->Contour(reference, 50));
  ExpectTwins(this->Filter, reference);
  // Flying edges' own gradients wrap around in wide unsigned types, so double is the reference.
  for (const int type : { VTK_CHAR, VTK_SIGNED_CHAR, VTK_UNSIGNED_CHAR, VTK_SHORT,
         VTK_UNSIGNED_SHORT, VTK_INT, VTK_UNSIGNED_INT, VTK_LONG, VTK_UNSIGNED_LONG, VTK_LONG_LONG,
         VTK_UNSIGNED_LONG_LONG, VTK_ID_TYPE, VTK_FLOAT })
  {
    vtkPolyData* mesh = this->Contour(MakeImage({ 21, 18, 19 }, type, Hills(1)), 50);
    EXPECT_EQ(mesh->GetPointData()->GetScalars()->GetDataType(), type);
    EXPECT_TRUE(Contents(mesh) == expected) << type;
  }
}

TEST_P(LikeFlyingEdges, WithAnyGeometrySeveralIsovaluesAndAttributes)
{
  const Size size = { 23, 17, 26 };
  const Image image = MakeImage(size, VTK_SHORT, Hills(2));
  image->SetExtent(-5, 17, 100, 116, -25, 0);
  image->SetOrigin(3, -40, 7.5);
  image->SetSpacing(0.5, -1.25, 2);
  MakeOblique(image);
  image->GetPointData()->AddArray(MakeArray(size, VTK_DOUBLE, "Pair", { Hills(3), Hills(4) }));
  image->GetPointData()->AddArray(MakeArray(size, VTK_UNSIGNED_CHAR, "Bytes", { Hills(5) }));
  this->Filter->ComputeGradientsOn();
  this->Filter->InterpolateAttributesOn();
  this->Filter->GenerateValues(4, 30, 61.5);
  ASSERT_GT(this->Contour(image, 30)->GetNumberOfPolys(), 5000);
  ExpectTwins(this->Filter, image);
}

TEST_P(LikeFlyingEdges, OnEachComponentOfSeveral)
{
  const Size size = { 19, 20, 21 };
  const Image image = MakeImage(size, VTK_FLOAT, Hills(6));
  const auto triple = MakeArray(size, VTK_FLOAT, "Triple", { Hills(6), Hills(7), Hills(8) });
  vtkNew<vtkSOADataArrayTemplate<float>> planes;
  planes->DeepCopy(triple);
  this->Filter->ComputeGradientsOn();
  for (vtkDataArray* array : std::vector<vtkDataArray*>{ triple, planes })
  {
    image->GetPointData()->SetScalars(array);
    for (int component = 0; component < 3; ++component)
    {
      this->Filter->SetArrayComponent(component);
      const auto actual = Contents(this->Contour(image, 50));
      const Image alone = MakeImage(size, VTK_FLOAT, Hills(6 + component));
      this->Filter->SetArrayComponent(0);
      EXPECT_TRUE(Contents(this->Contour(alone, 50)) == actual);
      ExpectTwins(this->Filter, alone);
    }
  }
}

TEST_P(LikeFlyingEdges, OnBitsAsOnBytes)
{
  const Field mask = [hills = Hills(9)](int x, int y, int z) { return hills(x, y, z) > 50; };
  const auto expected = Contents(this->Contour(MakeImage({ 13, 9, 11 }, VTK_CHAR, mask), 0.5));
  EXPECT_TRUE(Contents(this->Contour(MakeImage({ 13, 9, 11 }, VTK_BIT, mask), 0.5)) == expected);
}

TEST_P(LikeFlyingEdges, OnCellDataAsOnTheCellCentres)
{
  const Image centres = MakeImage({ 14, 15, 16 }, VTK_FLOAT, Hills(10));
  centres->SetOrigin(1, 1.5, 2);
  centres->SetSpacing(2, 3, 4);
  this->Filter->ComputeGradientsOn();
  const auto expected = Contents(this->Contour(centres, 50));
  ExpectTwins(this->Filter, centres);

  vtkNew<vtkImageData> cells;
  cells->SetDimensions(15, 16, 17);
  cells->SetSpacing(2, 3, 4);
  cells->GetCellData()->SetScalars(centres->GetPointData()->GetScalars());
  const auto actual = Contents(this->Contour(cells, 50));
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i)
  {
    ASSERT_NEAR(actual[i], expected[i], 1e-5);
  }
}

TEST_P(LikeFlyingEdges, GivesEachTriangleItsCellsDataAndEachPointTheNearestText)
{
  const Image image = MakeImage({ 12, 11, 10 }, VTK_FLOAT, Hills(11));
  image->GetCellData()->AddArray(MakeArray({ 11, 10, 9 }, VTK_INT, "Cell",
    { [](int x, int, int) { return x; }, [](int, int y, int) { return y; },
      [](int, int, int z) { return z; } }));
  vtkNew<vtkStringArray> text;
  text->SetName("Column");
  for (vtkIdType i = 0; i < image->GetNumberOfPoints(); ++i)
  {
    text->InsertNextValue(std::to_string(i % 12));
  }
  image->GetPointData()->AddArray(text);
  this->Filter->InterpolateAttributesOn();
  this->Filter->CloseSurfaceOn();
  vtkPolyData* mesh = this->Contour(image, 50.3);
  ASSERT_GT(mesh->GetNumberOfCells(), 100);
  for (vtkIdType cell = 0; cell < mesh->GetNumberOfCells(); ++cell)
  {
    double bounds[6];
    mesh->GetCellBounds(cell, bounds);
    for (std::ptrdiff_t axis = 0; axis < 3; ++axis)
    {
      const double middle = (bounds[2 * axis] + bounds[2 * axis + 1]) / 2;
      ASSERT_EQ(mesh->GetCellData()->GetArray("Cell")->GetTuple3(cell)[axis],
        std::clamp(std::floor(middle), 0.0, 10.0 - static_cast<double>(axis)));
    }
  }
  auto* columns = vtkStringArray::SafeDownCast(mesh->GetPointData()->GetAbstractArray("Column"));
  for (vtkIdType id = 0; id < mesh->GetNumberOfPoints(); ++id)
  {
    ASSERT_NEAR(std::stod(columns->GetValue(id)), mesh->GetPoint(id)[0], 0.5);
  }
}

}
