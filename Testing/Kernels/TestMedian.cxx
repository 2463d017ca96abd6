#include "Kernels/Volumes.h"

#include "Denoise/Median.h"

namespace voxelcut
{
namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(Median);

template <class T>
T SortedMedian(
  const std::vector<T>& samples, const Index3& size, const Index3& at, const Index3& reach)
{
  std::vector<T> window;
  ForVoxels({ { -reach[0], -reach[1], -reach[2] }, reach },
    [&](Index3 voxel)
    {
      for (int axis = 0; axis < 3; ++axis)
      {
        voxel[axis] = std::clamp(at[axis] + voxel[axis], 0, size[axis] - 1);
      }
      window.push_back(samples[OffsetIn(size, voxel)]);
    });
  const auto middle = window.begin() + static_cast<std::ptrdiff_t>(window.size() / 2);
  std::nth_element(window.begin(), middle, window.end(),
    [](T a, T b) { return !std::isnan(b * 1.0) && (std::isnan(a * 1.0) || a < b); });
  return *middle;
}

template <class T>
void ExpectSortedMedians(MedianFilter& filter, const Index3& size, const MedianRequest& request)
{
  // Any bits at all: both ends of the range, and for reals infinities and much NaN.
  std::mt19937_64 random(size[0]);
  std::vector<T> samples(VoxelCount(size));
  for (T& sample : samples)
  {
    const std::uint64_t bits = random();
    std::memcpy(&sample, &bits, sizeof(T));
    sample = std::is_floating_point_v<T> && random() % 9 < 4 ? std::numeric_limits<T>::quiet_NaN()
                                                             : sample;
  }
  const Region region = request.region.value_or(AllOf(size));
  std::vector<T> medians(VoxelCount(region.Size()));
  filter.Apply(ViewOf(samples, size), request, medians.data());
  std::size_t wrong = 0;
  ForVoxels(region,
    [&](const Index3& voxel)
    {
      const T expected = SortedMedian(samples, size, voxel, request.Reach());
      const T found = medians[OffsetIn(region.Size(), Within(region, voxel))];
      wrong += found == expected || (std::isnan(found * 1.0) && std::isnan(expected * 1.0)) ? 0 : 1;
    });
  EXPECT_EQ(wrong, 0U) << sizeof(T) << " bytes, size " << request.size << ", " << SizeText(size);
}

TEST_P(Median, EqualsSortingInEveryTypeAndSize)
{
  MedianFilter filter;
  filter.SetOptions({ GetParam() });
  for (const ScalarType type : AllTypes)
  {
    for (int form = 0; form < 6; ++form)
    {
      for (const Index3& size : { Index3{ 131, 5, 4 }, { 3, 18, 10 }, { 1, 1, 1 } })
      {
        DispatchScalarType(type,
          [&](auto zero) {
            ExpectSortedMedians<decltype(zero)>(filter, size, { 3 + form / 2 * 2, form % 2 == 1 });
          });
      }
    }
  }
}

TEST_P(Median, IsTheSameInAnyRegionAndSlabs)
{
  MedianFilter filter;
  for (const std::size_t limit : { 0, 200000, 700000 })
  {
    filter.SetOptions({ GetParam(), 0, limit, 0, std::vector<int>(limit > 500000 ? 1 : 0) });
    ExpectSortedMedians<std::int16_t>(filter, { 1030, 12, 21 }, {});
    ExpectSortedMedians<float>(
      filter, { 40, 30, 50 }, { 5, false, Region{ { 1, 0, 3 }, { 39, 20, 48 } } });
    const MemoryPeaks& peaks = filter.Report().memory;
    EXPECT_LE(peaks.volume + peaks.scratch, limit == 0 ? SIZE_MAX : 2 * limit);
  }
}

TEST_P(Median, RefusesOtherSizes)
{
  std::vector<float> samples(8);
  for (const int size : { -3, 0, 1, 4, 9 })
  {
    EXPECT_THROW(
      MedianFilter().Apply(ViewOf(samples, { 2, 2, 2 }), { size }, samples.data()), InvalidInput);
  }
}

}
}
