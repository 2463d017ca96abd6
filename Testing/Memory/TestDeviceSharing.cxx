// VoxelCut shares a GPU with the program around it, and must not disturb that.
#include "Environment.h"

#include "Core/CudaDevice.h"
#include "Denoise/Median.h"
#include "Isosurface/Isosurface.h"
#include "Segmentation/GrabCut.h"

#include <cuda.h>
#include <dlfcn.h>

#include <thread>

namespace voxelcut
{
namespace
{

class Ball
{
public:
  explicit Ball(int side)
    : samples_(VoxelCount({ side, side, side }))
    , volume_{ samples_.data(), ScalarType::Float32, { side, side, side } }
  {
    ForVoxels(AllOf(volume_.size),
      [&](const Index3& at)
      {
        const double distance = std::hypot(2 * at[0] - side, 2 * at[1] - side, 2 * at[2] - side);
        samples_[OffsetIn(volume_.size, at)] = distance < 0.6 * side ? 100 : 0;
      });
  }

  void SetOptions(const ExecutionOptions& options)
  {
    extractor_.SetOptions(options);
    median_.SetOptions(options);
    cutter_.SetOptions(options);
  }

  Mesh Surface()
  {
    IsosurfaceRequest request;
    request.isovalues = { 50 };
    request.residence = Residence::Both;
    return extractor_.Extract(volume_, request);
  }

  /// The points of the surface, the medians and the mask.
  std::vector<float> Results()
  {
    const Mesh mesh = Surface();
    std::vector<float> results(samples_.size());
    median_.Apply(volume_, {}, results.data());
    const float* points = mesh.Host<float>(Attribute::Points);
    results.insert(results.end(), points, points + 3 * mesh.counts.points);
    GrabCutRequest request;
    request.box = Region{ { 2, 2, 2 }, { 29, 29, 29 } };
    const Mask mask = cutter_.Segment({ volume_, 1, {}, {} }, request).parts.Painted();
    results.insert(results.end(), mask.begin(), mask.end());
    return results;
  }

  Backend LastBackend() const { return extractor_.Report().backend; }

private:
  std::vector<float> samples_;
  Volume volume_;
  IsosurfaceExtractor extractor_;
  MedianFilter median_;
  GrabCut cutter_;
};

void* LoadedDriver()
{
  return dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
}

CUcontext CurrentContext()
{
  CUcontext context = nullptr;
  reinterpret_cast<decltype(&cuCtxGetCurrent)>(dlsym(LoadedDriver(), "cuCtxGetCurrent"))(&context);
  return context;
}

class DeviceSharing : public testing::Test
{
  void SetUp() override { NeedGpu(GetCudaStatus().problem); }
};

TEST_F(DeviceSharing, AThreadIsLeftWithTheContextThatItHad)
{
  auto ball = std::make_unique<Ball>(32);
  ball->SetOptions({ Backend::Cuda });
  Mesh mesh;
  const auto onNewThread = [](const std::function<void()>& work)
  {
    std::thread(
      [&]
      {
        work();
        EXPECT_EQ(CurrentContext(), nullptr);
      })
      .join();
  };
  onNewThread([&] { ball->Results(), mesh = ball->Surface(); });
  onNewThread([&] { ball.reset(), mesh = {}, TrimResultPools(); });

  ASSERT_EQ(cudaSetDevice(0), cudaSuccess);
  CUcontext own = CurrentContext();
  Ball another(32);
  another.SetOptions({ Backend::Cuda });
  another.Results();
  EXPECT_TRUE(own != nullptr && CurrentContext() == own);
}

TEST_F(DeviceSharing, WorkGoesOnAfterTheProgramHasResetTheDevice)
{
  Ball reference(32);
  reference.SetOptions({ Backend::Cpu });
  Ball ball(32);
  ball.SetOptions({ Backend::Cuda });
  for (int round = 0; round < 3; ++round)
  {
    Mesh old = ball.Surface();
    ASSERT_EQ(cudaDeviceReset(), cudaSuccess);
    // These may get the addresses that the old mesh and engines still name.
    std::vector<void*> foreign(8);
    for (void*& block : foreign)
    {
      ASSERT_EQ(cudaMalloc(&block, 1 << 16), cudaSuccess);
    }
    old = {};
    EXPECT_EQ(ball.Results(), reference.Results());
    EXPECT_EQ(ball.LastBackend(), Backend::Cuda);
    for (void* block : foreign)
    {
      EXPECT_EQ(cudaFree(block), cudaSuccess);
    }
  }
}

/// Returns 0 if the driver was not loaded before the first job that ran on the GPU.
int RunSmallJobsUntilTheGpuPays()
{
  Ball ball(160);
  ball.SetOptions({ Backend::Automatic, 0, 0, 1 });
  int jobs = 0;
  for (; jobs < 10000 && ball.LastBackend() != Backend::Cuda; ++jobs)
  {
    if (LoadedDriver() != nullptr)
    {
      return 1;
    }
    ball.Surface();
  }
  return jobs > 20 && ball.LastBackend() == Backend::Cuda ? 0 : 2;
}

TEST(DeviceStart, AProgramThatHasRunNothingOnTheGpuIsSafeToFork)
{
  NeedGpu(MayHaveDevice() ? "" : "There is no GPU.");
  if (!IsSkipped())
  {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(std::_Exit(RunSmallJobsUntilTheGpuPays()), testing::ExitedWithCode(0), "");
  }
}

TEST(DeviceErrors, LackOfMemoryAtALaunchIsNoBrokenGpu)
{
  EXPECT_THROW(CheckCuda(cudaErrorMemoryAllocation, "launching a kernel"), OutOfMemory);
  EXPECT_THROW(CheckCuda(cudaErrorLaunchFailure, "launching a kernel"), DeviceError);
}

}
}
