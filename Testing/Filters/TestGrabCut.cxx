#include "Filters/GrabCutSupport.h"

#include <vtkCallbackCommand.h>
#include <vtkColorTransferFunction.h>
#include <vtkPiecewiseFunction.h>
#include <vtkUnsignedCharArray.h>

namespace
{

VOXELCUT_TEST_WITH_FIXTURE(GrabCut, GrabCutOnEachBackend);

const Box AroundBall = { 8, 31, 8, 31, 8, 31 };

int MaskAt(vtkGPUGrabCut* cutter, int x, int y, int z)
{
  cutter->Update();
  return MaskOf(cutter).at((z * 40 + y) * 40 + x);
}

TEST_P(GrabCut, BothModelsGiveAMaskASurfaceAndAReportOnAnyGrid)
{
  const SegmentationCase ball = MakeBall(0.05);
  ball.Image->SetExtent(100, 139, -20, 19, 0, 39);
  ball.Image->SetSpacing(0.5, -0.6, 0.7);
  MakeOblique(ball.Image);
  for (const int model : { vtkGPUGrabCut::MODEL_GUIDED, vtkGPUGrabCut::MODEL_CLASSIC })
  {
    this->Cutter->SetModel(model);
    const Labels mask = ball.Segment(this->Cutter, { 108, 131, -12, 11, 8, 31 });
    EXPECT_GT(ball.Dice(mask), 0.98) << model;
    EXPECT_EQ(this->Cutter->GetOutput()->GetPointData()->GetScalars(),
      ball.Image->GetPointData()->GetScalars());
    const auto voxels = std::count(mask.begin(), mask.end(), 1);
    EXPECT_EQ(this->Cutter->GetObjectVoxelCount(), voxels);
    EXPECT_NEAR(this->Cutter->GetObjectVolume(), 0.21 * static_cast<double>(voxels), 1e-6);
    EXPECT_GE(this->Cutter->GetNumberOfIterations(), 1);
    EXPECT_GT(this->Cutter->GetStageSeconds("cut"), 0);
    vtkPolyData* surface = this->Cutter->GetSurfaceOutput();
    ExpectWatertight(surface);
    EXPECT_NEAR(Measure(surface).Volume / this->Cutter->GetObjectVolume(), 1, 0.05);
    // A staircase would have 9% more area than the ellipsoid's 448.
    EXPECT_NEAR(Measure(surface).Area / 448, 1, 0.04);
    EXPECT_NEAR(surface->GetCenter()[1], ball.Image->GetCenter()[1], 0.3);
  }
}

TEST_P(GrabCut, TheSurfaceKeepsSingleVoxelsAndLiesBetweenTheMasksSides)
{
  std::mt19937 random(1);
  const Image trimap =
    MakeImage({ 14, 14, 14 }, VTK_CHAR, [&](int, int, int z) { return random() % 28 < 2U * z; });
  this->Cutter->SetInputData(MakeImage({ 14, 14, 14 }, VTK_FLOAT, Hills(1)));
  this->Cutter->SetTrimapData(trimap);
  this->Cutter->Update();
  vtkPolyData* surface = this->Cutter->GetSurfaceOutput();
  ExpectWatertight(surface);
  std::vector<std::vector<double>> triangles;
  AddTriangles(surface, triangles);
  int misplaced = 0;
  for (vtkIdType voxel = 0; voxel < trimap->GetNumberOfPoints(); ++voxel)
  {
    // A ray along z from inside leaves through one triangle more than it enters.
    double centre[3];
    trimap->GetPoint(voxel, centre);
    int depth = 0;
    for (const std::vector<double>& corners : triangles)
    {
      const std::size_t step = corners.size() / 3;
      double weights[3];
      double height = 0;
      for (std::size_t i = 0; i < 3; ++i)
      {
        const double *a = &corners[(i + 1) % 3 * step], *b = &corners[(i + 2) % 3 * step];
        const double x = centre[0] + 1.3e-5, y = centre[1] + 0.7e-5;
        weights[i] = (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x);
        height += weights[i] * (corners[i * step + 2] - centre[2]);
      }
      depth += std::min({ weights[0], weights[1], weights[2], height }) > 0 ? 1 : 0;
      depth -= std::max({ weights[0], weights[1], weights[2], height }) < 0 ? 1 : 0;
    }
    misplaced += depth == trimap->GetPointData()->GetScalars()->GetComponent(voxel, 0) ? 0 : 1;
  }
  EXPECT_EQ(misplaced, 0);
}

TEST_P(GrabCut, AWorldBoxEqualsItsExtent)
{
  const SegmentationCase ball = MakeBall();
  ball.Image->SetOrigin(100, 0, 0);
  ball.Image->SetSpacing(2, -1, 1);
  const Labels expected = ball.Segment(this->Cutter, { 8, 31, 8, 22, 8, 31 });
  this->Cutter->SetBoxBounds(115, 162.5, -22, -8, 7.5, 31);
  this->Cutter->Update();
  EXPECT_TRUE(MaskOf(this->Cutter) == expected);
  this->Cutter->SetBoxPosition(162.5, -22, 7.5);
  this->Cutter->SetBoxLength(14, 47.5, 23.5);
  this->Cutter->SetBoxRotation(0, 0, 90);
  this->Cutter->Update();
  EXPECT_TRUE(MaskOf(this->Cutter) == expected);
}

TEST_P(GrabCut, LaterSeedsWinAndBeatTheTrimap)
{
  const SegmentationCase ball = MakeBall();
  ball.Segment(this->Cutter, AroundBall);
  this->Cutter->SetTrimapData(MakeImage({ 40, 40, 40 }, VTK_SHORT,
    [](int x, int y, int z) {
      return x == 9 && y == 9 && z == 9 ? 1 : x == 20 && y == 20 ? 0 : 2;
    }));
  EXPECT_EQ(MaskAt(this->Cutter, 9, 9, 9), 1);
  EXPECT_EQ(MaskAt(this->Cutter, 20, 20, 20), 0);
  this->Cutter->AddObjectSeed(20.2, 19.9, 20.4, 0);
  EXPECT_EQ(MaskAt(this->Cutter, 20, 20, 20), 1);
  EXPECT_EQ(MaskAt(this->Cutter, 20, 20, 21), 0);
  this->Cutter->AddBackgroundSeed(18, 20, 20, 2);
  EXPECT_EQ(MaskAt(this->Cutter, 20, 20, 20), 0);
  this->Cutter->AddObjectSeed(18, 20, 20, 1);
  EXPECT_EQ(MaskAt(this->Cutter, 19, 20, 20), 1);
  EXPECT_EQ(MaskAt(this->Cutter, 16, 20, 20), 0);
  this->Cutter->AddObjectSeed(37, 2, 20, 0);
  EXPECT_EQ(MaskAt(this->Cutter, 37, 2, 20), 1);
}

TEST_P(GrabCut, SeedsAloneAreEnough)
{
  const auto first = [](double x, double y, double z) { return std::hypot(x - 9, y - 8, z) < 7; };
  SegmentationCase pair = MakeObject(
    40, -1, 0.2, [&](double x, double y, double z) { return first(x, y, z) || first(-x, -y, z); });
  pair.Truth = MakeObject(40, 1, 0, first).Truth;
  for (const double radius : { 0, 2 })
  {
    this->Cutter->SetInputData(pair.Image);
    this->Cutter->RemoveAllSeeds();
    this->Cutter->AddObjectSeed(28, 27, 20, radius);
    this->Cutter->Update();
    EXPECT_GT(pair.Dice(MaskOf(this->Cutter)), 0.95) << radius;
  }
}

TEST_P(GrabCut, AnySequenceOfEditsEqualsAFreshFilter)
{
  const SegmentationCase ball = MakeBall(1);
  std::mt19937 random(2);
  const auto draw = [&](int count) { return static_cast<int>(random() % count); };
  std::vector<std::array<int, 5>> seeds;
  Box box = AroundBall;
  const auto apply = [&](vtkGPUGrabCut* cutter, int model)
  {
    cutter->SetModel(model);
    cutter->SetBoxExtent(box.data());
    cutter->RemoveAllSeeds();
    for (const auto& [x, y, z, radius, label] : seeds)
    {
      cutter->AddSeed(x, y, z, radius, label);
    }
    cutter->Update();
    return std::pair(MaskOf(cutter), cutter->GetEnergy());
  };
  this->Cutter->SetInputData(ball.Image);
  Complaints quiet(this->Cutter, vtkCommand::WarningEvent);
  for (int edit = 0; edit < 24; ++edit)
  {
    const int kind = draw(6);
    if (kind == 0)
    {
      box[draw(6)] += draw(5) - 2;
    }
    else if (kind == 1 && !seeds.empty())
    {
      seeds.erase(seeds.begin() + draw(static_cast<int>(seeds.size())));
    }
    else
    {
      seeds.push_back({ 6 + draw(26), 10 + draw(20), 10 + draw(20), draw(3), draw(2) });
    }
    const auto fresh = this->NewCutter();
    Complaints quietToo(fresh, vtkCommand::WarningEvent);
    fresh->SetInputData(ball.Image);
    EXPECT_TRUE(apply(this->Cutter, edit / 18) == apply(fresh, edit / 18)) << edit;
  }
  this->Cutter->AddBackgroundSeed(20, 20, 20);
  this->Cutter->Update();
  EXPECT_STREQ(this->Cutter->GetStageName(0), "seeds");
}

TEST_P(GrabCut, SeesColourAndTransferFunctions)
{
  // A ring that differs from its background in hue alone, or in opacity alone.
  SegmentationCase ring = MakeObject(40, 1, 0.1,
    [](double x, double y, double z) { return std::hypot(std::hypot(x, y) - 11, z) < 4; });
  const vtkSmartPointer<vtkDataArray> grey = ring.Image->GetPointData()->GetScalars();
  const auto channel = [&](double base, double gain) -> Field
  {
    return [=](int x, int y, int z)
    { return base + gain * grey->GetTuple1((z * 40 + y) * 40 + x); };
  };
  for (const auto& channels : { std::vector{ channel(90, 0), channel(80, 80), channel(160, -80) },
         std::vector{ channel(200, 0), channel(90, 0), channel(50, 0), channel(80, 100) } })
  {
    ring.Image->GetPointData()->SetScalars(
      MakeArray({ 40, 40, 40 }, VTK_UNSIGNED_CHAR, "Colour", channels));
    EXPECT_GT(ring.Dice(ring.Segment(this->Cutter, ring.BoxWithMargin(0.1))), 0.95);
  }

  // Stripes far stronger than the ring, which the transfer function hides.
  ring.Image->GetPointData()->SetScalars(
    MakeArray({ 40, 40, 40 }, VTK_FLOAT, "Grey", { [&](int x, int y, int z) {
      return ring.Truth[(z * 40 + y) * 40 + x] != 0 ? 1 : -50 * (x / 5 % 2);
    } }));
  vtkNew<vtkColorTransferFunction> colours;
  vtkNew<vtkPiecewiseFunction> opacities;
  colours->AddRGBSegment(0, 1, 0, 0, 1, 1, 1, 0);
  opacities->AddSegment(0, 0, 1, 1);
  this->Cutter->SetColorFunction(colours);
  this->Cutter->SetOpacityFunction(opacities);
  EXPECT_GT(ring.Dice(ring.Segment(this->Cutter, ring.BoxWithMargin(0.1))), 0.95);
  Complaints warnings(this->Cutter, vtkCommand::WarningEvent);
  opacities->AddPoint(1, 0);
  this->Cutter->Update();
  EXPECT_EQ(this->Cutter->GetObjectVoxelCount(), 0);
}

TEST_P(GrabCut, CopesWithOddBoxesAndImages)
{
  SegmentationCase ball = MakeBall();
  for (const Box& box : { Box{ 0, 39, 0, 39, 0, 39 }, { -5, 31, 8, 99, 8, 31 } })
  {
    EXPECT_GT(ball.Dice(ball.Segment(this->Cutter, box)), 0.95);
  }
  const SegmentationCase slice = { "",
    MakeImage({ 40, 40, 1 }, VTK_FLOAT,
      [&](int x, int y, int) { return ball.Image->GetScalarComponentAsDouble(x, y, 20, 0); }),
    { ball.Truth.begin() + 32000, ball.Truth.begin() + 33600 } };
  EXPECT_GT(slice.Dice(slice.Segment(this->Cutter, { 8, 31, 8, 31, 0, 0 })), 0.95);
  ExpectWatertight(this->Cutter->GetSurfaceOutput());

  vtkDataArray* samples = ball.Image->GetPointData()->GetScalars();
  for (vtkIdType i = 0; i < 64000; i += i < 15000 ? 1 : 53)
  {
    samples->SetTuple1(i, i % 7 == 0 && i > 15000 ? INFINITY : std::nan(""));
  }
  samples->Modified();
  EXPECT_GT(ball.Dice(ball.Segment(this->Cutter, AroundBall)), 0.95);

  Complaints warnings(this->Cutter, vtkCommand::WarningEvent);
  for (const double constant : { 0.0, -7.0, std::nan("") })
  {
    samples->Fill(constant);
    samples->Modified();
    for (const Box& box : { AroundBall, { 5, 5, 5, 5, 5, 5 } })
    {
      // Nothing in a flat image is an object.
      const auto mask = ball.Segment(this->Cutter, box);
      EXPECT_EQ(std::count(mask.begin(), mask.end(), 0), 64000) << constant << " " << box[1];
      EXPECT_TRUE(Contains(warnings.Take(), "object seed"));
    }
  }
}

TEST_P(GrabCut, BadInputIsNamedAndLeavesAWorkingFilter)
{
  const SegmentationCase ball = MakeBall();
  Complaints errors(this->Cutter, vtkCommand::ErrorEvent);
  const auto expectError = [&](const std::string& cause, const auto& spoil)
  {
    this->Cutter->SetTrimapData(nullptr);
    this->Cutter->SetSmoothnessFactor(1);
    EXPECT_GT(ball.Dice(ball.Segment(this->Cutter, AroundBall)), 0.95);
    spoil(this->Cutter.Get());
    this->Cutter->Update();
    EXPECT_TRUE(Contains(errors.Take(), cause));
    EXPECT_EQ(this->Cutter->GetOutput()->GetNumberOfPoints() +
        this->Cutter->GetSurfaceOutput()->GetNumberOfPoints(),
      0);
  };
  const auto trimap = [](int side, double value, double origin)
  {
    Image image = MakeImage({ side, 40, 40 }, VTK_FLOAT, [=](int, int, int) { return value; });
    image->SetOrigin(origin, 0, 0);
    return image;
  };
  expectError(
    "outside the volume (0 39 0 39 0 39)", [](auto* c) { c->SetBoxExtent(50, 60, 0, 9, 0, 9); });
  expectError("empty along y", [](auto* c) { c->SetBoxExtent(5, 9, 9, 5, 0, 9); });
  expectError("Give a box", [](auto* c) { c->SetBoxExtent(0, -1, 0, -1, 0, -1); });
  expectError("(1, 2, 45) lies outside", [](auto* c) { c->AddBackgroundSeed(1, 2, 45); });
  expectError("radius -1", [](auto* c) { c->AddObjectSeed(1, 2, 3, -1); });
  expectError("smoothness is 7", [](auto* c) { c->SetSmoothnessFactor(7); });
  expectError("another grid: it has 30", [&](auto* c) { c->SetTrimapData(trimap(30, 2, 0)); });
  expectError("another grid: it lies", [&](auto* c) { c->SetTrimapData(trimap(40, 2, 0.5)); });
  expectError("value 255", [&](auto* c) { c->SetTrimapData(trimap(40, 255, 0)); });
  if (GetParam() == vtkGPUGrabCut::BACKEND_CUDA)
  {
    expectError("needs at least 3 MiB",
      [](auto* c) { c->SetMemoryLimit(1), c->SetBoxExtent(0, 39, 0, 39, 0, 39); });
  }
}

TEST_P(GrabCut, RunsWithinTheMemoryThatItAsksFor)
{
  const SegmentationCase ball = MakeBall();
  Complaints errors(this->Cutter, vtkCommand::ErrorEvent);
  this->Cutter->ComputeSurfaceOff();
  for (const int model : { vtkGPUGrabCut::MODEL_GUIDED, vtkGPUGrabCut::MODEL_CLASSIC })
  {
    this->Cutter->SetModel(model);
    this->Cutter->SetMemoryLimit(0);
    const Labels unlimited = ball.Segment(this->Cutter, { 1, 38, 1, 38, 1, 38 });
    this->Cutter->SetMemoryLimit(1);
    this->Cutter->Update();
    const std::string refusal = errors.Take();
    const std::string_view before = "needs at least ";
    ASSERT_TRUE(Contains(refusal, std::string(before)));
    const int needed = std::stoi(refusal.substr(refusal.find(before) + before.size()));
    EXPECT_LE(needed, 4);
    this->Cutter->SetMemoryLimit(needed);
    this->Cutter->Update();
    EXPECT_TRUE(MaskOf(this->Cutter) == unlimited) << errors.Take();
  }
}

TEST_P(GrabCut, CellDataGivesTheSameMaskOnCells)
{
  const SegmentationCase ball = MakeBall();
  const Labels expected = ball.Segment(this->Cutter, AroundBall);
  vtkNew<vtkImageData> cells;
  cells->SetDimensions(41, 41, 41);
  cells->GetCellData()->SetScalars(ball.Image->GetPointData()->GetScalars());
  this->Cutter->SetInputData(cells);
  this->Cutter->Update();
  vtkDataArray* mask = this->Cutter->GetOutput()->GetCellData()->GetArray("Mask");
  ASSERT_NE(mask, nullptr);
  for (vtkIdType i = 0; i < 64000; ++i)
  {
    ASSERT_EQ(mask->GetTuple1(i), expected[i]);
  }
  EXPECT_NEAR(this->Cutter->GetSurfaceOutput()->GetCenter()[0], 20, 0.3);
}

TEST_P(GrabCut, ABoxTooLargeForMemoryIsRefusedWithItsSize)
{
  // No sample is read before the refusal, so one stands for all.
  unsigned char sample = 0;
  vtkNew<vtkUnsignedCharArray> samples;
  samples->SetArray(&sample, vtkIdType{ 10000 } * 10000 * 10000, 1);
  vtkNew<vtkImageData> image;
  image->SetDimensions(10000, 10000, 10000);
  image->GetPointData()->SetScalars(samples);
  Complaints errors(this->Cutter, vtkCommand::ErrorEvent);
  this->Cutter->SetInputData(image);
  this->Cutter->SetBoxExtent(0, 9999, 0, 9999, 0, 9999);
  this->Cutter->Update();
  EXPECT_TRUE(Contains(errors.Take(), "10000 x 10000 x 10000 voxels needs"));
}

TEST_P(GrabCut, AnAbortAtAnyPointLeavesAWorkingFilter)
{
  const SegmentationCase ball = MakeBall();
  const Labels expected = ball.Segment(this->NewCutter(), AroundBall);
  double abortAt = 0;
  vtkNew<vtkCallbackCommand> observer;
  observer->SetClientData(&abortAt);
  observer->SetCallback(
    [](vtkObject* filter, unsigned long, void* limit, void* progress)
    {
      vtkAlgorithm::SafeDownCast(filter)->SetAbortExecute(
        *static_cast<double*>(progress) > *static_cast<double*>(limit));
    });
  this->Cutter->AddObserver(vtkCommand::ProgressEvent, observer);
  for (const double fraction : { 0.05, 0.2, 0.4, 0.8 })
  {
    abortAt = fraction;
    ball.Image->Modified();
    EXPECT_TRUE(ball.Segment(this->Cutter, AroundBall).empty());
    abortAt = 2;
    this->Cutter->AbortExecuteOff();
    this->Cutter->Modified();
    EXPECT_TRUE(ball.Segment(this->Cutter, AroundBall) == expected);
  }
}

}
