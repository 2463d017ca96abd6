#include "Filters/Support.h"

#include <vtkMath.h>
#include <vtkSTLReader.h>
#include <vtkSTLWriter.h>

#include <cmath>
#include <random>

namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(ClosedSurface);

/// The reader welds equal points, and drops the triangles that this collapses.
void ExpectWatertightThroughSTL(vtkPolyData* mesh)
{
  const TemporaryFolder folder;
  vtkNew<vtkSTLWriter> writer;
  writer->SetFileName((folder / "mesh.stl").c_str());
  writer->SetFileTypeToBinary();
  writer->SetInputData(mesh);
  writer->Write();
  vtkNew<vtkSTLReader> reader;
  reader->SetFileName((folder / "mesh.stl").c_str());
  reader->Update();
  EXPECT_EQ(reader->GetOutput()->GetNumberOfPoints(), mesh->GetNumberOfPoints());
  EXPECT_EQ(reader->GetOutput()->GetNumberOfPolys(), mesh->GetNumberOfPolys());
  ExpectWatertight(reader->GetOutput());
}

void Place(vtkImageData* image, unsigned variant)
{
  if (variant % 2 == 1)
  {
    image->SetSpacing(0.4, -1, 2.5);
    image->SetOrigin(-100, 30, 250);
  }
  if (variant / 2 % 3 == 1)
  {
    MakeOblique(image);
  }
  else if (variant / 2 % 3 == 2)
  {
    image->SetDirectionMatrix(0, 1, 0.3, 1, 0, 0, 0, 0.2, 1); // Mirrored and sheared.
  }
}

TEST_P(ClosedSurface, IsWatertightOnRandomVolumes)
{
  const std::vector<std::vector<double>> palettes = { { 0, 1, 1, 2 }, { 0, 1 }, { 0, 1, 1, 1, 1 },
    { 0, 1, 5, std::nan(""), HUGE_VAL, -HUGE_VAL }, { 0.999999, 1, 1e30, -1e30 } };
  this->Filter->CloseSurfaceOn();
  this->Filter->ComputeGradientsOn();
  unsigned seed = 0;
  for (const Size size : { Size{ 2, 2, 2 }, { 1, 1, 1 }, { 9, 1, 12 }, { 8, 8, 8 }, { 9, 9, 9 },
         { 7, 16, 17 }, { 257, 3, 65 } })
  {
    for (const auto& palette : palettes)
    {
      for (int round = 0; round < (size[0] > 100 ? 1 : 6); ++round)
      {
        SCOPED_TRACE(++seed);
        std::mt19937 random(seed);
        const Image image = MakeImage(size, VTK_FLOAT,
          [&](int x, int y, int z)
          { return x + y + z == 0 ? 1 : palette[random() % palette.size()]; });
        Place(image, seed);
        vtkPolyData* mesh = this->Contour(image, 1);
        ASSERT_EQ(mesh->GetPoints()->GetDataType(), VTK_FLOAT);
        ExpectUnitNormals(mesh);
        ExpectWatertightThroughSTL(mesh);
        const auto values = Contents(mesh);
        EXPECT_TRUE(
          std::all_of(values.begin(), values.end(), [](double v) { return std::isfinite(v); }));
      }
    }
  }
}

TEST_P(ClosedSurface, IsWatertightWhereverSinglePrecisionIsChosen)
{
  this->Filter->CloseSurfaceOn();
  std::mt19937 random(1);
  const Image image =
    MakeImage({ 12, 12, 12 }, VTK_UNSIGNED_CHAR, [&](int, int, int) { return random() % 3; });
  for (unsigned variant = 0; variant < 6; ++variant)
  {
    int singles = 0;
    for (int power = 9; power < 17; ++power)
    {
      Place(image, variant);
      const double origin = std::ldexp(0.97, power);
      image->SetOrigin(origin, -origin, origin);
      vtkPolyData* mesh = this->Contour(image, 1);
      const bool single = mesh->GetPoints()->GetDataType() == VTK_FLOAT;
      singles += single ? 1 : 0;
      (single ? ExpectWatertightThroughSTL : ExpectWatertight)(mesh);
    }
    EXPECT_TRUE(singles > 1 && singles < 8) << singles;
  }
}

TEST_P(ClosedSurface, PrecisionFollowsTheWholeExtentUnlessItIsSet)
{
  const auto typeFor = [&](vtkImageData* image)
  { return this->Contour(image, 0)->GetPoints()->GetDataType(); };
  const Image image = MakeImage({ 8, 8, 8 }, VTK_FLOAT, Sphere(8, 2));
  EXPECT_EQ(typeFor(image), VTK_FLOAT);
  for (const double origin : { 4e4, 1e6 })
  {
    image->SetOrigin(0, origin, 0);
    EXPECT_EQ(typeFor(image), VTK_DOUBLE);
  }
  // The surface is near zero, but the extent goes on.
  EXPECT_EQ(typeFor(MakeImage({ 40000, 4, 4 }, VTK_FLOAT, Sphere(4, 1))), VTK_DOUBLE);
  this->Filter->SetOutputPointsPrecision(vtkAlgorithm::SINGLE_PRECISION);
  EXPECT_EQ(typeFor(image), VTK_FLOAT);
  image->SetOrigin(0, 0, 0);
  this->Filter->SetOutputPointsPrecision(vtkAlgorithm::DOUBLE_PRECISION);
  EXPECT_EQ(typeFor(image), VTK_DOUBLE);
}

TEST_P(ClosedSurface, ASingleSliceGivesASlabOneVoxelThickWithOutwardCaps)
{
  const Image slice = MakeImage({ 10, 6, 1 }, VTK_UNSIGNED_CHAR, [](int x, int, int) { return x; });
  slice->SetSpacing(1, 1, 3);
  this->Filter->CloseSurfaceOn();
  vtkPolyData* mesh = this->Contour(slice, -1);
  ExpectWatertightThroughSTL(mesh);
  const double* bounds = mesh->GetBounds();
  EXPECT_EQ(std::vector(bounds, bounds + 6), (std::vector{ -0.5, 9.5, -0.5, 5.5, -1.5, 1.5 }));
  for (vtkIdType id = 0; id < mesh->GetNumberOfPoints(); ++id)
  {
    EXPECT_EQ(mesh->GetPointData()->GetNormals()->GetComponent(id, 2), mesh->GetPoint(id)[2] / 1.5);
  }
}

TEST_P(ClosedSurface, NormalsPointOutOfASphereOnAnyGrid)
{
  for (unsigned variant = 0; variant < 6; ++variant)
  {
    SCOPED_TRACE(variant);
    const Image grid = MakeImage({ 61, 31, 15 }, VTK_DOUBLE, Hills(0));
    Place(grid, variant);
    double centre[3];
    grid->TransformIndexToPhysicalPoint(30, 15, 7, centre);
    // Central differences of a quadratic are exact.
    const Field bowl = [&](int x, int y, int z)
    {
      double point[3];
      grid->TransformIndexToPhysicalPoint(x, y, z, point);
      return -vtkMath::Distance2BetweenPoints(point, centre);
    };
    grid->GetPointData()->SetScalars(MakeArray({ 61, 31, 15 }, VTK_DOUBLE, "Bowl", { bowl }));
    vtkPolyData* mesh = this->Contour(grid, -25);
    ExpectWatertight(mesh);
    for (vtkIdType id = 0; id < mesh->GetNumberOfPoints(); ++id)
    {
      double outward[3];
      vtkMath::Subtract(mesh->GetPoint(id), centre, outward);
      vtkMath::Normalize(outward);
      ASSERT_GT(vtkMath::Dot(outward, mesh->GetPointData()->GetNormals()->GetTuple3(id)), 0.99999);
    }
  }
}

TEST_P(ClosedSurface, ASpheresAreaAndVolumeConvergeQuadratically)
{
  double areaError = 1;
  double volumeError = 1;
  for (const int radius : { 6, 12, 24, 48 })
  {
    const int side = 2 * radius + 4;
    const MeshMeasures sphere =
      Measure(this->Contour(MakeImage({ side, side, side }, VTK_FLOAT, Sphere(side, radius)), 0));
    const double area = 4 * vtkMath::Pi() * radius * radius;
    const double lastAreaError = std::exchange(areaError, std::abs(sphere.Area / area - 1));
    const double lastVolumeError =
      std::exchange(volumeError, std::abs(sphere.Volume / (area * radius / 3) - 1));
    EXPECT_LT(areaError, lastAreaError / 3.5);
    EXPECT_LT(volumeError, lastVolumeError / 3.5);
  }
  EXPECT_LT(areaError, 2e-4);
  EXPECT_LT(volumeError, 4e-4);
}

}
