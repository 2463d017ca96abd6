#include "Filters/Support.h"

#include <vtkCommand.h>
#include <vtkPolyDataConnectivityFilter.h>

#include <random>

namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(MeshReport);

double Figure(vtkPolyData* mesh, const char* name, vtkIdType row = 0, int component = 0)
{
  return mesh->GetFieldData()->GetArray(name)->GetComponent(row, component);
}

double Ball(double radius)
{
  return 4 * vtkMath::Pi() / 3 * radius * radius * radius;
}

/// A ball of radius 20 with cavities of 10 and 4; in the larger an island of 6 with a cavity of 3;
/// and apart from them a ball of 7 with a cavity of 2.5.
Image NestedBalls()
{
  return MakeImage({ 70, 46, 46 }, VTK_FLOAT,
    [](int x, int y, int z)
    {
      const auto ball = [=](double centre, double radius)
      { return radius - std::hypot(x - centre, y - 22.4, z - 22.7); };
      return std::max({ std::min({ ball(23, 20), -ball(17, 10), -ball(35, 4) }),
        std::min(ball(18, 6), -ball(18, 3)), std::min(ball(57, 7), -ball(57, 2.5)) });
    });
}

TEST_P(MeshReport, GivesTheVolumesAndCentresOfNestedCavities)
{
  const Image image = NestedBalls();
  image->SetSpacing(-2, 2, 2);
  image->SetOrigin(1000, 0, 0);
  this->Filter->ComputeReportOn();
  vtkPolyData* mesh = this->Contour(image, 0);
  const double voids[] = { Ball(10) - Ball(6), Ball(4), Ball(3), Ball(2.5) };
  const double centres[] = { (17 * Ball(10) - 18 * Ball(6)) / voids[0], 35, 18, 57 };
  ASSERT_EQ(mesh->GetFieldData()->GetArray("CavityVolume")->GetNumberOfTuples(), 4);
  for (int i = 0; i < 4; ++i)
  {
    EXPECT_NEAR(Figure(mesh, "CavityVolume", i) / 8 / voids[i], 1, i == 0 ? 0.01 : 0.1);
    EXPECT_NEAR(Figure(mesh, "CavityCenter", i), 1000 - 2 * centres[i], 0.05);
    EXPECT_NEAR(Figure(mesh, "CavityCenter", i, 2), 45.4, 0.05);
  }
  EXPECT_EQ(Figure(mesh, "Components"), 7);
  EXPECT_EQ(Figure(mesh, "Closed") + Figure(mesh, "Manifold"), 2);
  // The envelope spans the gap between the two balls, which is open pore.
  EXPECT_NEAR(Figure(mesh, "ClosedPorosity") / (1 - Figure(mesh, "OpenPorosity")),
    (voids[0] + voids[1] + voids[2] + voids[3]) / (Ball(20) + Ball(7)), 0.001);
}

TEST_P(MeshReport, SpecksGoWithTheirCavitiesAndKeptPartsKeepTheirs)
{
  struct Case
  {
    int KeepLargest;
    double MinimumVolume;
    bool Fill;
    int Components;
    double Volume;
  };
  const double large = Ball(20) - Ball(10) - Ball(4);
  const double small = Ball(7) - Ball(2.5);
  const Image image = NestedBalls();
  this->Filter->ComputeReportOn();
  for (const Case& test : { Case{ 1, 0, false, 3, large }, { 2, 0, false, 5, large + small },
         { 0, 850, false, 5, large + small }, { 0, 1400, false, 3, large },
         { 0, 1400, true, 2, Ball(20) + Ball(7) }, { 9, 0, true, 2, Ball(20) + Ball(7) },
         { 1, 0, true, 1, Ball(20) }, { 0, 1e9, false, 0, 0 } })
  {
    this->Filter->SetKeepLargest(test.KeepLargest);
    this->Filter->SetMinimumVolume(test.MinimumVolume);
    this->Filter->SetFillCavities(test.Fill);
    vtkPolyData* mesh = this->Contour(image, 0);
    EXPECT_EQ(Figure(mesh, "Components"), test.Components);
    EXPECT_NEAR(Measure(mesh).Volume, test.Volume, 0.004 * test.Volume);
    EXPECT_NEAR(Measure(mesh).Volume, Figure(mesh, "Volume"), 1e-6 * test.Volume);
    EXPECT_EQ(Measure(mesh).BoundaryEdges, 0);
    EXPECT_EQ(mesh->GetNumberOfPoints() - mesh->GetNumberOfCells() / 2, 2 * test.Components);
    ExpectUnitNormals(mesh);
  }
  Complaints errors(this->Filter, vtkCommand::ErrorEvent);
  this->Filter->SetMinimumVolume(-1);
  this->Filter->Update();
  EXPECT_TRUE(Contains(errors.Take(), "Give 0 or more"));
}

TEST_P(MeshReport, AgreesWithVtkOnRandomVolumesAndForEachIsovalue)
{
  this->Filter->ComputeReportOn();
  for (unsigned seed = 0; seed < 8; ++seed)
  {
    std::mt19937 random(seed);
    const Image image =
      MakeImage({ 19, 18, 17 }, VTK_INT, [&](int, int, int) { return random() % 100; });
    MakeOblique(image);
    const double isovalue = 5.5 + 11 * seed;
    this->Filter->SetNumberOfContours(1);
    this->Filter->SetCloseSurface(seed % 4 != 3);
    vtkPolyData* mesh = this->Contour(image, isovalue);
    vtkNew<vtkPolyDataConnectivityFilter> regions;
    regions->SetInputData(mesh);
    regions->SetExtractionModeToAllRegions();
    regions->Update();
    const MeshMeasures measures = Measure(mesh);
    EXPECT_EQ(Figure(mesh, "Components"), regions->GetNumberOfExtractedRegions());
    EXPECT_EQ(Figure(mesh, "Triangles"), mesh->GetNumberOfCells());
    EXPECT_EQ(Figure(mesh, "Closed"), measures.BoundaryEdges == 0);
    EXPECT_EQ(Figure(mesh, "Manifold"), 1);
    EXPECT_NEAR(Figure(mesh, "Area") / measures.Area, 1, 1e-9);
    EXPECT_TRUE(seed % 4 == 3 ? std::isnan(Figure(mesh, "Volume"))
                              : std::abs(Figure(mesh, "Volume") / measures.Volume - 1) < 1e-9);
    EXPECT_NEAR(Figure(mesh, "WorstRadiiRatio"),
      mesh->GetCellData()->GetArray("RadiiRatio")->GetRange()[0], 1e-7);
    this->Filter->SetValue(1, isovalue);
    this->Contour(image, 50);
    EXPECT_NEAR(Figure(mesh, "Area", 1) / measures.Area, 1, 1e-9);
    EXPECT_EQ(Figure(mesh, "Components", 1), regions->GetNumberOfExtractedRegions());
  }
}

}
