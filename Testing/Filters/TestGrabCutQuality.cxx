#include "Filters/GrabCutSupport.h"

#include "vtkScanReader.h"

#include <vtkMath.h>

namespace
{

VOXELCUT_TEST_WITH_FIXTURE(GrabCutQuality, GrabCutOnEachBackend);

bool NearSegment(std::array<double, 3> p, const std::array<double, 3>& end, double radius)
{
  const double along =
    std::clamp(vtkMath::Dot(p.data(), end.data()) / vtkMath::Dot(end.data(), end.data()), 0.0, 1.0);
  return std::hypot(p[0] - along * end[0], p[1] - along * end[1], p[2] - along * end[2]) < radius;
}

TEST_P(GrabCutQuality, FindsNoisyObjectsWhoseMiddleIsNotTheObject)
{
  const auto ring = [](double x, double y, double z)
  { return std::hypot(std::hypot(x, y) - 17, z) < 5; };
  const std::vector<std::function<bool(double, double, double)>> shapes = { ring,
    [](double x, double y, double z) { return std::abs(std::hypot(x, y, z) - 20) < 2.5; },
    [](double x, double y, double z)
    { return std::hypot(x - 13, y + 11, z - 6) < 9 || std::hypot(x + 14, y - 12, z + 9) < 7; },
    [&](double x, double y, double z) { return ring(y, z, x) && (y < 0 || std::abs(z) > 10); },
    [](double x, double y, double z)
    {
      const std::array<double, 3> p = { x + 5, y, z };
      return NearSegment(p, { -16, 3, -18 }, 4) || NearSegment(p, { 24, 18, 12 }, 3) ||
        NearSegment(p, { 6, -20, 20 }, 3);
    } };
  for (std::size_t shape = 0; shape < shapes.size(); ++shape)
  {
    for (const double sign : { 1, -1 })
    {
      const SegmentationCase object = MakeObject(68, sign, 0.5, shapes[shape]);
      for (const double margin : { 0.05, 0.2 })
      {
        EXPECT_GE(object.Dice(object.Segment(this->Cutter, object.BoxWithMargin(margin))), 0.9)
          << shape << " " << sign << " " << margin;
      }
    }
  }
}

TEST_P(GrabCutQuality, AlphaIsASpheresPartialVolume)
{
  const auto covered = [](int x, int y, int z)
  {
    double share = 0;
    for (int i = 0; i < 125; ++i)
    {
      const int part[3] = { i % 5 - 2, i / 5 % 5 - 2, i / 25 - 2 };
      share +=
        std::hypot(x + 0.2 * part[0] - 15.3, y + 0.2 * part[1] - 15.6, z + 0.2 * part[2] - 15) < 9
        ? 1.0 / 125
        : 0;
    }
    return share;
  };
  const SegmentationCase sphere = { "",
    MakeImage(
      { 32, 32, 32 }, VTK_FLOAT, [&](int x, int y, int z) { return 300 - 200 * covered(x, y, z); }),
    {} };
  this->Cutter->ComputeAlphaOn();
  sphere.Segment(this->Cutter, { 4, 27, 4, 27, 4, 26 });
  vtkDataArray* alpha = this->Cutter->GetOutput()->GetPointData()->GetArray("Alpha");
  for (int i = 0; i < 32 * 32 * 32; ++i)
  {
    ASSERT_NEAR(alpha->GetTuple1(i), covered(i % 32, i / 32 % 32, i / 1024), 0.05) << i;
  }
}

class GrabCutOnScans : public GrabCutOnEachBackend
{
protected:
  void SetUp() override
  {
    GrabCutOnEachBackend::SetUp();
    this->Cases = IsSkipped() ? this->Cases : LoadSegmentationCases(DataFolder());
    if (this->Cases.empty())
    {
      GTEST_SKIP() << "No GPU, or the scans are missing. Set VOXELCUT_DATA.";
    }
    this->Cutter->ComputeSurfaceOff();
  }

  std::vector<SegmentationCase> Cases;
};

VOXELCUT_TEST_WITH_FIXTURE(GrabCutScans, GrabCutOnScans);

TEST_P(GrabCutScans, ReachTheirDiceFromABox)
{
  const auto meanDice = [&](const auto& boxOf, double least)
  {
    double sum = 0;
    for (const SegmentationCase& scan : this->Cases)
    {
      const double dice = scan.Dice(scan.Segment(this->Cutter, boxOf(scan)));
      EXPECT_GE(dice, least) << scan.Name;
      sum += dice;
    }
    return sum / static_cast<double>(this->Cases.size());
  };
  double even = 0;
  for (const double margin : { 0.05, 0.2, 0.1 })
  {
    even = meanDice([=](const SegmentationCase& scan) { return scan.BoxWithMargin(margin); }, 0.6);
    EXPECT_GE(even, margin > 0.1 ? 0.82 : 0.83) << margin;
  }
  double drawn = 0;
  for (unsigned seed = 0; seed < 3; ++seed)
  {
    drawn += meanDice([=](const SegmentationCase& scan) { return scan.HandDrawnBox(seed); }, 0) / 3;
  }
  EXPECT_GE(drawn, even - 0.05);
}

TEST_P(GrabCutScans, ReachTheirDiceWithFiveSeedsAndEqualOneCpuThread)
{
  double sum = 0;
  for (const SegmentationCase& scan : this->Cases)
  {
    const auto plain = this->NewCutter();
    plain->SetBackendToCPU();
    plain->SetNumberOfThreads(1);
    EXPECT_TRUE(scan.Segment(this->Cutter, scan.BoxWithMargin(0.1)) ==
      scan.Segment(plain, scan.BoxWithMargin(0.1)))
      << scan.Name;
    Labels mask = scan.Correct(this->Cutter);
    EXPECT_TRUE(mask == scan.Correct(plain)) << scan.Name;
    for (int seed = 1; seed < 5; ++seed)
    {
      mask = scan.Correct(this->Cutter);
    }
    sum += scan.Dice(mask);
  }
  EXPECT_GE(sum / static_cast<double>(this->Cases.size()), 0.89);
}

TEST_P(GrabCutScans, OfOtherKindsReachTheirDiceAndASeedHelps)
{
  const std::vector<SegmentationCase> scans = LoadValidationCases(DataFolder());
  ASSERT_EQ(scans.size(), 33U);
  double fromBox = 0;
  double withSeed = 0;
  for (const SegmentationCase& scan : scans)
  {
    fromBox += scan.Dice(scan.Segment(this->Cutter, scan.BoxWithMargin(0.1))) / 33;
    withSeed += scan.Dice(scan.Correct(this->Cutter)) / 33;
  }
  EXPECT_GE(fromBox, 0.81);
  EXPECT_GE(withSeed, fromBox + 0.01);
}

TEST_P(GrabCutScans, KeepTheCornersOfACastingAndLoseOnlyWhatASeedCutsOff)
{
  vtkNew<vtkScanReader> reader;
  reader->SetFileName((DataFolder() / "volumes" / "engine.nrrd").c_str());
  reader->Update();
  SegmentationCase engine = { "", reader->GetOutput(), {} };
  for (vtkIdType i = 0; i < engine.Image->GetNumberOfPoints(); ++i)
  {
    engine.Truth.push_back(engine.Image->GetPointData()->GetScalars()->GetTuple1(i) > 80);
  }
  EXPECT_GT(engine.Dice(engine.Segment(this->Cutter, { 56, 209, 18, 225, 2, 111 })), 0.95);
  this->Cutter->AddBackgroundSeed(132, 121, 56, 25);
  this->Cutter->Update();
  EXPECT_GT(engine.Dice(MaskOf(this->Cutter)), 0.9);
}

TEST_P(GrabCutScans, KeepTheTwigsOfATreeAndLeaveOutTheAirBetweenThem)
{
  vtkNew<vtkScanReader> reader;
  reader->SetFileName((DataFolder() / "volumes" / "bonsai.nrrd").c_str());
  reader->Update();
  const SegmentationCase tree = { "", reader->GetOutput(), {} };
  // The pot ends just outside the box. Leaves and the scanner's haze overlap in grey, so only the
  // wood and the air are known for certain.
  const Labels mask = tree.Segment(this->Cutter, { 30, 214, 70, 239, 0, 255 });
  double wood = 0;
  double woodFound = 0;
  double airFound = 0;
  for (vtkIdType i = 0; i < tree.Image->GetNumberOfPoints(); ++i)
  {
    const double grey = tree.Image->GetPointData()->GetScalars()->GetTuple1(i);
    wood += grey > 60 && i / 256 % 256 >= 70 ? 1 : 0;
    woodFound += grey > 60 ? mask[i] : 0;
    airFound += grey < 10 ? mask[i] : 0;
  }
  EXPECT_GT(woodFound, 0.9 * wood);
  EXPECT_LT(airFound, 0.01 * wood);
}

TEST_P(GrabCutScans, KeepTheirMaskWhenRescaledFlippedOrPadded)
{
  for (const SegmentationCase& scan : this->Cases)
  {
    SCOPED_TRACE(scan.Name);
    const Box box = scan.BoxWithMargin(0.1);
    Size size{};
    scan.Image->GetDimensions(size.data());
    vtkDataArray* samples = scan.Image->GetPointData()->GetScalars();
    const auto at = [&](int x, int y, int z)
    { return samples->GetTuple1((z * size[1] + y) * size[0] + x); };
    const auto maskOf = [&](const Field& field, const Box& where)
    {
      const SegmentationCase changed = { "", MakeImage(size, VTK_DOUBLE, field), {} };
      changed.Image->SetSpacing(scan.Image->GetSpacing());
      return changed.Segment(this->Cutter, where);
    };
    const SegmentationCase first = { "", nullptr, scan.Segment(this->Cutter, box) };
    EXPECT_GE(
      first.Dice(maskOf([&](int x, int y, int z) { return 1000 * at(x, y, z) + 1024; }, box)),
      0.99);
    EXPECT_GE(first.Dice(maskOf([&](int x, int y, int z) { return -at(x, y, z); }, box)), 0.99);

    const int last = size[0] - 1;
    Labels flipped = maskOf([&](int x, int y, int z) { return at(last - x, y, z); },
      { last - box[1], last - box[0], box[2], box[3], box[4], box[5] });
    for (auto row = flipped.begin(); row != flipped.end(); row += size[0])
    {
      std::reverse(row, row + size[0]);
    }
    EXPECT_GE(first.Dice(flipped), 0.99);

    if (Contains(scan.Name, "_ct"))
    {
      const auto cornerOf = [&](double value) -> Field
      {
        return [&, value](int x, int y, int z)
        {
          const bool inCorner =
            (x - box[0]) * 1.0 / (box[1] - box[0]) + (y - box[2]) * 1.0 / (box[3] - box[2]) < 0.35;
          return inCorner ? value : std::max(at(x, y, z), -1024.0);
        };
      };
      const SegmentationCase air = { "", nullptr, maskOf(cornerOf(-1000), box) };
      EXPECT_GE(air.Dice(maskOf(cornerOf(-3024), box)), 0.99);
    }
  }
}

}
