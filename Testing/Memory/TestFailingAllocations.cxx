#include "Support.h"

#include "Core/Boxes.h"
#include "Denoise/Median.h"
#include "Segmentation/Segmenter.h"

namespace voxelcut
{
namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(FailingAllocations);

/// Nothing if memory ran out, in one of the two ways that the filters report as an error.
template <class Update>
std::optional<std::size_t> Attempt(const Update& update)
{
  try
  {
    return update();
  }
  catch (const OutOfMemory&)
  {
    return std::nullopt;
  }
  catch (const std::bad_alloc&)
  {
    return std::nullopt;
  }
}

/// `update(algorithm)` returns a digest of its result.
template <class Algorithm, class Update>
void FailEachInTurn(Backend backend, std::size_t failuresPerCall, const Update& update)
{
  WarmUp(backend);
  std::vector<ExecutionOptions> choices = { { backend } };
  if (backend == Backend::Cuda)
  {
    choices.emplace_back().preferGpu = true;
  }
  for (const ExecutionOptions& options : choices)
  {
    const auto make = [&]
    {
      auto algorithm = std::make_unique<Algorithm>();
      algorithm->SetOptions(options);
      return algorithm;
    };
    const std::size_t expected = update(*make());
    const auto before = Held();
    allocations::StartSeries(failuresPerCall);
    int turns = 0;
    for (bool failed = true; failed; ++turns)
    {
      auto algorithm = make();
      allocations::Arm();
      const auto digest = Attempt([&] { return update(*algorithm); });
      failed = allocations::Disarm();
      ASSERT_EQ(digest.value_or(expected), expected) << "in turn " << turns;
      ASSERT_EQ(update(*algorithm), expected) << "after turn " << turns;
      ASSERT_EQ(algorithm->Report().backend, backend) << "after turn " << turns;
      algorithm.reset();
      ASSERT_EQ(Held(), before) << "after turn " << turns;
    }
    EXPECT_GT(turns, 5);
    std::printf("%d allocations failed in turn\n", turns - 1);
  }
}

/// A job for each algorithm, on a noisy ball.
class Jobs
{
public:
  explicit Jobs(int side)
    : samples_(WavesAs<float>({ side, side, side }, 3))
    , volume_(ViewOf(samples_, { side, side, side }))
    , output_(samples_.size())
  {
    const double middle = side / 2.0;
    ForVoxels(AllOf(volume_.size),
      [&](const Index3& v)
      {
        const double radius = std::hypot(v[0] - middle, v[1] - middle, v[2] - middle);
        samples_[OffsetIn(volume_.size, v)] += radius < 0.3 * side ? 200 : 0;
      });
    surface.isovalues = { 100, 150 };
    cut_.box = { { 1, 1, 1 }, { side - 2, side - 2, side - 2 } };
    cut_.seeds = { { false, { middle, middle, middle }, 1 } };
  }

  std::size_t operator()(IsosurfaceExtractor& extractor) const
  {
    return Digest(extractor.Extract(volume_, surface));
  }

  std::size_t operator()(MedianFilter& median) const
  {
    std::fill(output_.begin(), output_.end(), 0);
    median.Apply(volume_, {}, output_.data());
    return Digest(output_.data(), output_.size() * sizeof(float));
  }

  std::size_t operator()(GrabCut& cutter) const
  {
    const Mask mask = cutter.Segment({ volume_, 1, {}, {} }, cut_).parts.Painted();
    return Digest(mask.data(), mask.size());
  }

  /// Of the whole ball.
  Segmented Cut(Segmenter& segmenter, const std::optional<LabelSettings>& form) const
  {
    SegmentSettings settings;
    settings.extent = ToExtent(Padded(AllOf(volume_.size), -1));
    settings.surface = form;
    return segmenter.Run(volume_, {}, {}, settings);
  }

  IsosurfaceRequest surface;

private:
  std::vector<float> samples_;
  Volume volume_;
  mutable std::vector<float> output_;
  GrabCutRequest cut_;
};

TEST_P(FailingAllocations, OfASurface)
{
  Jobs jobs(20);
  for (const Structure structure : AllStructures)
  {
    jobs.surface.structure = structure;
    jobs.surface.improve = structure == Structure::Automatic;
    FailEachInTurn<IsosurfaceExtractor>(GetParam(), 100, jobs);
  }
}

TEST_P(FailingAllocations, OfAMedian)
{
  FailEachInTurn<MedianFilter>(GetParam(), 100, Jobs(20));
}

TEST_P(FailingAllocations, OfAGrabCut)
{
  FailEachInTurn<GrabCut>(GetParam(), 2, Jobs(10));
}

template <class Algorithm>
void RunOnAFullDevice(const Jobs& jobs, std::size_t spare)
{
  Algorithm reference;
  reference.SetOptions({ Backend::Cpu });
  const std::size_t expected = jobs(reference);
  for (const Backend backend : { Backend::Automatic, Backend::Cuda })
  {
    const std::size_t before = allocations::Now().deviceBytes;
    auto algorithm = std::make_unique<Algorithm>();
    algorithm->SetOptions({ backend, 0, 0, 0, {}, true });
    auto filler = allocations::FillDevice(spare);
    try
    {
      EXPECT_EQ(jobs(*algorithm), expected);
      const ExecutionReport& report = algorithm->Report();
      EXPECT_EQ(report.backend == Backend::Cpu, !report.fallbackReason.IsEmpty());
    }
    catch (const Error& error)
    {
      EXPECT_EQ(backend, Backend::Cuda);
      EXPECT_TRUE(Contains(error.what(), "set Backend to CPU"));
    }
    filler.reset();
    EXPECT_EQ(jobs(*algorithm), expected);
    EXPECT_EQ(algorithm->Report().backend, Backend::Cuda);
    algorithm.reset();
    EXPECT_EQ(allocations::Now().deviceBytes, before);
  }
}

class FullDevice : public testing::Test
{
  void SetUp() override { NeedGpu(GetCudaStatus().problem); }
  void TearDown() override { allocations::RefuseOnDevice(allocations::Refusal::None); }
};

TEST_F(FullDevice, GivesAResultOrAnErrorAndWorksOnceThereIsRoom)
{
  const Jobs jobs(128);
  for (const std::size_t mebibytes : { 0, 6, 30 })
  {
    RunOnAFullDevice<IsosurfaceExtractor>(jobs, mebibytes << 20);
    RunOnAFullDevice<MedianFilter>(jobs, mebibytes << 20);
    RunOnAFullDevice<GrabCut>(jobs, mebibytes << 20);
  }
}

TEST_F(FullDevice, OrABrokenOneLeavesTheSurfaceOfACutToTheCpu)
{
  using allocations::Refusal;
  const Jobs jobs(128);
  const auto surfaceBy = [&](Segmenter& segmenter)
  { return Digest(jobs.Cut(segmenter, LabelSettings()).surface.value_or(Mesh())); };
  Segmenter reference;
  reference.SetOptions({ Backend::Cpu });
  const std::size_t expected = surfaceBy(reference);
  ASSERT_NE(expected, Digest(Mesh()));
  for (const Refusal refusal : { Refusal::NoRoom, Refusal::BrokenDevice })
  {
    Segmenter segmenter;
    segmenter.SetOptions({ Backend::Cuda });
    jobs.Cut(segmenter, {});
    allocations::RefuseOnDevice(refusal);
    EXPECT_EQ(surfaceBy(segmenter), expected);
    EXPECT_GT(allocations::RefuseOnDevice(Refusal::None), 0);
    EXPECT_EQ(surfaceBy(segmenter), expected);
  }
}

}
}
