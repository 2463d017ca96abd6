#include "Filters/GrabCutSupport.h"

#include "vtkConcretePhantom.h"
#include "vtkScanReader.h"

#include <vtkDoubleArray.h>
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

/// An image between its samples.
class Trilinear
{
public:
  explicit Trilinear(vtkImageData* image)
  {
    image->GetDimensions(this->Size.data());
    this->Samples->DeepCopy(image->GetPointData()->GetScalars());
  }

  /// Looks for the other side of the isovalue within a ball, along its axes and at the nearest
  /// sample, and then ever more finely.
  bool IsWithin(double isovalue, const Point& index, double radius) const
  {
    const double here = this->At({ this->Locate(0, index[0]), this->Locate(1, index[1]),
                          this->Locate(2, index[2]) }) -
      isovalue;
    for (const int steps : { 1, 3, 9 })
    {
      std::array<Place, 20> places[3];
      const int side = 2 * steps + 2;
      for (int axis = 0; axis < 3; ++axis)
      {
        for (int step = 0; step < side; ++step)
        {
          const double at = step == side - 1 ? std::round(index[axis])
                                             : index[axis] + radius * (step - steps) / steps;
          places[axis][step] = this->Locate(axis, at, at - index[axis]);
        }
      }
      for (int row = 0; row < side * side; ++row)
      {
        const Place& y = places[1][row % side];
        const Place& z = places[2][row / side];
        const auto crosses = [&](const Place& x)
        {
          return x.Square + y.Square + z.Square <= 1.0001 * radius * radius &&
            (this->At({ x, y, z }) - isovalue) * here <= 1e-12 * here * here;
        };
        if (std::any_of(places[0].begin(), places[0].begin() + side, crosses))
        {
          return true;
        }
      }
    }
    return false;
  }

private:
  /// Along one axis.
  struct Place
  {
    int Below;
    double Share;  ///< Of the sample above.
    double Square; ///< Of the distance from the ball's centre.
  };

  Place Locate(int axis, double index, double distance = 0) const
  {
    const double at = std::clamp(index, 0.0, this->Size[axis] - 1.0);
    const int below = std::min(static_cast<int>(at), this->Size[axis] - 2);
    return { below, at - below, distance * distance };
  }

  double At(const std::array<Place, 3>& at) const
  {
    const auto mix = [&](int axis, double below, double above)
    { return (1 - at[axis].Share) * below + at[axis].Share * above; };
    const auto row = [&](int y, int z)
    {
      const double* samples = this->Samples->GetPointer(
        (vtkIdType{ at[2].Below + z } * this->Size[1] + at[1].Below + y) * this->Size[0] +
        at[0].Below);
      return mix(0, samples[0], samples[1]);
    };
    return mix(2, mix(1, row(0, 0), row(1, 0)), mix(1, row(0, 1), row(1, 1)));
  }

  std::array<int, 3> Size{};
  vtkNew<vtkDoubleArray> Samples;
};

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
    const Trilinear field(image);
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
        const bool isNear = field.IsWithin(isovalue, index, 0.05);
        ++inside;
        near += isNear ? 1 : 0;
        far += isNear || field.IsWithin(isovalue, index, 0.1) ? 0 : 1;
        farther += isNear || field.IsWithin(isovalue, index, 0.25) ? 0 : 1;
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
  const SegmentationCase ball = MakeBall(1.5);
  vtkNew<vtkGPUGrabCut> cutter;
  cutter->SetSmoothnessFactor(0); // Only a ragged mask has poor triangles.
  cutter->SetBackend(GetParam());
  ball.Segment(cutter, ball.BoxWithMargin(0.1));
  EXPECT_GT(PoorShare(SortedRatios(cutter->GetSurfaceOutput())), 0);
  cutter->ImproveTrianglesOn();
  cutter->Update();
  EXPECT_EQ(PoorShare(SortedRatios(cutter->GetSurfaceOutput())), 0);
  ExpectWatertight(cutter->GetSurfaceOutput());
}

}
