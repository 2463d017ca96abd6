#include "Filters/GrabCutSupport.h"

#include "vtkConcretePhantom.h"
#include "vtkScanReader.h"

#include <vtkFlyingEdges3D.h>
#include <vtkTriangle.h>

namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(Improve);

using Point = std::array<double, 3>;

std::vector<double> SortedRatios(vtkPolyData* mesh)
{
  std::vector<double> ratios;
  for (vtkIdType cell = 0; cell < mesh->GetNumberOfCells(); ++cell)
  {
    Point p[3];
    for (int i = 0; i < 3; ++i)
    {
      mesh->GetCell(cell)->GetPoints()->GetPoint(i, p[i].data());
    }
    const auto side = [&](int i)
    { return std::sqrt(vtkMath::Distance2BetweenPoints(p[i].data(), p[(i + 1) % 3].data())); };
    const double area = vtkTriangle::TriangleArea(p[0].data(), p[1].data(), p[2].data());
    const double inradius = 2 * area / (side(0) + side(1) + side(2));
    ratios.push_back(area > 0 ? 2 * inradius * 4 * area / (side(0) * side(1) * side(2)) : 0);
  }
  std::sort(ratios.begin(), ratios.end());
  return ratios;
}

double PoorShare(const std::vector<double>& ratios)
{
  return static_cast<double>(std::lower_bound(ratios.begin(), ratios.end(), 0.3) - ratios.begin()) /
    static_cast<double>(ratios.size());
}

double Trilinear(vtkImageData* image, const Point& index)
{
  const int* size = image->GetDimensions();
  double sum = 0;
  for (int corner = 0; corner < 8; ++corner)
  {
    double weight = 1;
    vtkIdType offset = 0;
    for (int axis = 2; axis >= 0; --axis)
    {
      const double at = std::clamp(index[axis], 0.0, size[axis] - 1.0);
      const int sample = std::min(static_cast<int>(at), size[axis] - 2) + (corner >> axis & 1);
      weight *= 1 - std::abs(at - sample);
      offset = offset * size[axis] + sample;
    }
    sum += weight * image->GetPointData()->GetScalars()->GetComponent(offset, 0);
  }
  return sum;
}

/// Looks for the other side of the isovalue within a ball, along its axes and at the nearest
/// sample, and then ever more finely.
bool IsWithin(vtkImageData* image, double isovalue, const Point& index, double radius)
{
  const double here = Trilinear(image, index) - isovalue;
  const auto crosses = [&](const Point& at)
  {
    return vtkMath::Distance2BetweenPoints(at.data(), index.data()) <= 1.0001 * radius * radius &&
      (Trilinear(image, at) - isovalue) * here <= 1e-12 * here * here;
  };
  for (const int steps : { 1, 3, 9 })
  {
    const int side = 2 * steps + 2;
    for (int i = 0; i < side * side * side; ++i)
    {
      const auto at = [&](int axis, int step)
      {
        return step == side - 1 ? std::round(index[axis])
                                : index[axis] + radius * (step - steps) / steps;
      };
      if (crosses({ at(0, i % side), at(1, i / side % side), at(2, i / side / side) }))
      {
        return true;
      }
    }
  }
  return false;
}

vtkSmartPointer<vtkImageData> Read(const std::filesystem::path& path)
{
  vtkNew<vtkScanReader> reader;
  reader->SetFileName(path.c_str());
  reader->Update();
  return reader->GetOutput();
}

TEST_P(Improve, MeetsItsFiguresOnTheSampleVolumes)
{
  if (!std::filesystem::exists(DataFolder() / "volumes"))
  {
    GTEST_SKIP() << "The real volumes are missing. Set VOXELCUT_DATA.";
  }
  this->Filter->CloseSurfaceOn();
  for (const auto& [name, isovalue] :
    { std::pair{ "fuel", 10 }, { "hydrogenAtom", 20 }, { "nucleon", 100 }, { "engine", 155 },
      { "bonsai", 50 }, { "neghip", 60 }, { "lobster", 40 }, { "marschnerlobb", 127 } })
  {
    SCOPED_TRACE(name);
    const Image image = Read(DataFolder() / "volumes" / (std::string(name) + ".nrrd"));
    this->Filter->ImproveTrianglesOff();
    const double volume = Measure(this->Contour(image, isovalue)).Volume;
    this->Filter->ImproveTrianglesOn();
    vtkPolyData* mesh = this->Contour(image, isovalue);
    const std::vector<double> ratios = SortedRatios(mesh);
    double inside = 0;
    double near = 0;
    int far = 0;
    int farther = 0;
    for (vtkIdType id = 0; id < mesh->GetNumberOfPoints(); ++id)
    {
      Point index{};
      image->TransformPhysicalPointToContinuousIndex(mesh->GetPoint(id), index.data());
      const auto inVolume = [&](int axis)
      { return index[axis] > -0.25 && index[axis] < image->GetDimensions()[axis] - 0.75; };
      if (inVolume(0) && inVolume(1) && inVolume(2))
      {
        const bool isNear = IsWithin(image, isovalue, index, 0.05);
        ++inside;
        near += isNear ? 1 : 0;
        far += isNear || IsWithin(image, isovalue, index, 0.1) ? 0 : 1;
        farther += isNear || IsWithin(image, isovalue, index, 0.25) ? 0 : 1;
      }
    }
    const double change = Measure(mesh).Volume / volume - 1;
    std::printf("%s: poor %.4f%%, worst %.3f, near %.2f%%, past 0.1 %.2f%%, volume %+.2f%%\n", name,
      100 * PoorShare(ratios), ratios[0], 100 * near / inside, 100 * far / inside, 100 * change);
    EXPECT_LE(PoorShare(ratios), 0.001);
    EXPECT_GE(ratios[0], 0.15);
    EXPECT_GE(near / inside, 0.95);
    EXPECT_EQ(farther, 0);
    EXPECT_LE(std::abs(change), 0.01);
  }
}

TEST_P(Improve, HalvesVtksShareOfPoorTrianglesOnThickSlices)
{
  if (!std::filesystem::exists(DataFolder() / "segmentation"))
  {
    GTEST_SKIP() << "The real volumes are missing. Set VOXELCUT_DATA.";
  }
  for (const char* name : { "lungtumour_ct/mask.nii.gz", "braintumour_t1/mask.nrrd" })
  {
    const Image mask = Read(DataFolder() / "segmentation" / name);
    vtkNew<vtkFlyingEdges3D> peer;
    peer->SetInputData(mask);
    peer->SetValue(0, 0.5);
    peer->Update();
    this->Filter->ImproveTrianglesOff();
    const double plain = PoorShare(SortedRatios(this->Contour(mask, 0.5)));
    this->Filter->ImproveTrianglesOn();
    const double improved = PoorShare(SortedRatios(this->Contour(mask, 0.5)));
    const double vtk = PoorShare(SortedRatios(peer->GetOutput()));
    std::printf("%s: poor %.2f%% in VTK, %.2f%% plain, %.2f%% improved\n", name, 100 * vtk,
      100 * plain, 100 * improved);
    EXPECT_LE(improved, vtk / 2);
    EXPECT_LT(improved, plain);
  }
}

TEST_P(Improve, NeverWorsensTheWorstTriangleOfAMask)
{
  for (unsigned seed = 0; seed < 4; ++seed)
  {
    const Image mask = MakeImage({ 40, 40, 12 }, VTK_CHAR,
      [hills = Hills(seed)](int x, int y, int z) { return hills(x, y, 3 * z) > 50; });
    mask->SetSpacing(0.5, 0.5, 2 + 2 * seed);
    this->Filter->ImproveTrianglesOff();
    const double worst = SortedRatios(this->Contour(mask, 0.5))[0];
    this->Filter->ImproveTrianglesOn();
    EXPECT_GE(
      SortedRatios(this->Contour(mask, 0.5))[0], 0.999 * std::min(worst, 0.18 / (4 + 4 * seed)));
  }
}

TEST_P(Improve, LargeMeshesHaveTheBytesOfTheCpus)
{
  // A GPU takes another way from a million points on.
  vtkNew<vtkConcretePhantom> phantom;
  phantom->SetDimensions(520, 520, 220);
  phantom->Update();
  this->Filter->ImproveTrianglesOn();
  this->Filter->CloseSurfaceOn();
  const std::vector<double> found = Contents(this->Contour(phantom->GetOutput(), 25000));
  EXPECT_GT(this->Filter->GetOutput()->GetNumberOfPoints(), 1000000);
  this->Filter->SetBackendToCPU();
  this->Filter->SetMemoryLimit(60);
  this->Filter->Update();
  EXPECT_TRUE(Contents(this->Filter->GetOutput()) == found);
}

TEST_P(Improve, KeepsTheTrianglesAndTheBorderOfRandomVolumes)
{
  for (unsigned seed = 0; seed < 12; ++seed)
  {
    std::mt19937 random(seed);
    const Image image = MakeImage({ 13, 12, seed == 11 ? 1 : 11 }, VTK_DOUBLE,
      [&](int, int, int)
      {
        const double odd[] = { std::nan(""), HUGE_VAL, -1e300, 1e-300 };
        return seed % 3 == 2 && random() % 9 == 0
          ? odd[random() % 4]
          : static_cast<double>(random() % (2 + seed * seed));
      });
    const double isovalue = 1 + std::floor(seed * seed / 2.0);
    this->Filter->SetCloseSurface(seed % 2 == 1);
    this->Filter->ImproveTrianglesOff();
    vtkNew<vtkPolyData> plain;
    plain->DeepCopy(this->Contour(image, isovalue));
    this->Filter->ImproveTrianglesOn();
    vtkPolyData* mesh = this->Contour(image, isovalue);
    ASSERT_EQ(mesh->GetNumberOfCells(), plain->GetNumberOfCells());
    ExpectUnitNormals(mesh);
    EXPECT_GE(SortedRatios(mesh)[0], 0.15) << seed;
    vtkDataArray* ids = mesh->GetPolys()->GetConnectivityArray();
    for (vtkIdType i = 0; i < ids->GetNumberOfValues(); ++i)
    {
      const auto id = static_cast<vtkIdType>(ids->GetTuple1(i));
      ASSERT_EQ(id, plain->GetPolys()->GetConnectivityArray()->GetTuple1(i));
      for (std::size_t face = 0; face < 6; ++face)
      {
        const double bound = image->GetBounds()[face] +
          (seed % 2 == 0      ? 0
              : face % 2 == 0 ? -0.5
                              : 0.5);
        const double after = mesh->GetPoint(id)[face / 2];
        ASSERT_TRUE(plain->GetPoint(id)[face / 2] == bound ? after == bound
            : face % 2 == 0                                ? after >= bound
                                                           : after <= bound);
      }
    }
  }
}

TEST_P(Improve, NormalsAndAttributesBelongToTheMovedPoints)
{
  // The central differences of a quadratic are exact, and so is blending them.
  const Size size = { 24, 24, 24 };
  const Image image = MakeImage(size, VTK_DOUBLE,
    [](int x, int y, int z)
    { return 80 - std::pow(x - 11.3, 2) - std::pow(y - 11.6, 2) - std::pow(z - 11.1, 2); });
  image->GetPointData()->AddArray(MakeArray(size, VTK_DOUBLE, "Index",
    { [](int x, int, int) { return x; }, [](int, int y, int) { return y; },
      [](int, int, int z) { return z; } }));
  image->SetSpacing(1, -1.2, 1.5);
  this->Filter->ImproveTrianglesOn();
  this->Filter->InterpolateAttributesOn();
  this->Filter->ComputeGradientsOn();
  this->Filter->SetValue(1, 40);
  vtkPolyData* mesh = this->Contour(image, 0);
  int offEdges = 0;
  for (vtkIdType id = 0; id < mesh->GetNumberOfPoints(); ++id)
  {
    Point index{};
    image->TransformPhysicalPointToContinuousIndex(mesh->GetPoint(id), index.data());
    offEdges += std::count_if(index.begin(), index.end(),
                  [](double at) { return std::abs(at - std::round(at)) > 0.01; }) > 1;
    const Point gradient = { -2 * (index[0] - 11.3), 2 * (index[1] - 11.6) / 1.2,
      -2 * (index[2] - 11.1) / 1.5 };
    for (int axis = 0; axis < 3; ++axis)
    {
      ASSERT_NEAR(
        mesh->GetPointData()->GetArray("Index")->GetComponent(id, axis), index[axis], 1e-3);
      ASSERT_NEAR(mesh->GetPointData()->GetVectors()->GetComponent(id, axis), gradient[axis], 1e-4);
      ASSERT_NEAR(mesh->GetPointData()->GetNormals()->GetComponent(id, axis),
        -gradient[axis] / vtkMath::Norm(gradient.data()), 1e-5);
    }
  }
  EXPECT_GT(offEdges, 200);
  EXPECT_EQ(PoorShare(SortedRatios(mesh)), 0);
}

TEST_P(Improve, BlocksOfAVolumeShareOutTheSerialTriangles)
{
  vtkNew<vtkConcretePhantom> phantom;
  phantom->SetDimensions(81, 75, 70);
  phantom->SetNoise(6000);
  this->Filter->SetInputConnection(phantom->GetOutputPort());
  this->Filter->SetValue(0, 25000);
  this->Filter->ImproveTrianglesOn();
  this->Filter->CloseSurfaceOn();
  std::vector<std::vector<double>> serial;
  for (const int pieces : { 1, 3, 8 })
  {
    std::vector<std::vector<double>> triangles;
    for (int piece = 0; piece < pieces; ++piece)
    {
      phantom->Modified();
      this->Filter->UpdatePiece(piece, pieces, 0);
      AddTriangles(this->Filter->GetOutput(), triangles);
    }
    std::sort(triangles.begin(), triangles.end());
    serial = pieces == 1 ? triangles : serial;
    EXPECT_TRUE(triangles == serial) << pieces;
  }
  EXPECT_GT(serial.size(), 100000U);
}

TEST_P(Improve, ReachesGrabCutsSurface)
{
  const SegmentationCase ball = MakeBall(0.6);
  vtkNew<vtkGPUGrabCut> cutter;
  cutter->SetBackend(GetParam());
  ball.Segment(cutter, ball.BoxWithMargin(0.1));
  EXPECT_GT(PoorShare(SortedRatios(cutter->GetSurfaceOutput())), 0.01);
  cutter->ImproveTrianglesOn();
  cutter->Update();
  EXPECT_EQ(PoorShare(SortedRatios(cutter->GetSurfaceOutput())), 0);
  ExpectWatertight(cutter->GetSurfaceOutput());
}

}
