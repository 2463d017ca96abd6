#include "Kernels/Volumes.h"

#include "Isosurface/MeshLayout.h"
#include "Phantom/ConcretePhantom.h"

#include <hwy/targets.h>
#include <tbb/global_control.h>

namespace voxelcut
{
namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(Isosurface);

IsosurfaceRequest EverythingOnAnObliqueGrid(std::vector<double> isovalues)
{
  IsosurfaceRequest request;
  request.isovalues = std::move(isovalues);
  request.geometry = { { 1.5, -20.25, 3.1 }, { 0.3, -0.7, 1.1 },
    { 0.36, 0.48, -0.8, -0.8, 0.6, 0.1, 0.48, 0.64, 0.6 }, { -3, 4, 0.5 } };
  request.attributes = { Attribute::Sources, Attribute::Cells, Attribute::Normals,
    Attribute::Gradients, Attribute::Scalars, Attribute::Offsets };
  return request;
}

std::string ReferenceBytes(const Volume& volume, IsosurfaceRequest request)
{
  IsosurfaceExtractor plain;
  plain.SetOptions({ Backend::Cpu, 0, 0, 1 });
  request.structure = Structure::None;
  return BytesOf(plain.Extract(volume, request));
}

TEST_P(Isosurface, EveryStructureGivesTheBytesOfOneCpuThreadInEveryType)
{
  const std::array<int, 3> size = { 67, 35, 41 };
  for (const ScalarType type : AllTypes)
  {
    DispatchScalarType(type,
      [&](auto zero)
      {
        using T = decltype(zero);
        const auto samples = WavesAs<T>(size, 5);
        const Volume volume = ViewOf(samples, size);
        auto request = EverythingOnAnObliqueGrid({ WaveShift<T> + 60, WaveShift<T> + 33.3, 1e9 });
        for (const bool closed : { false, true })
        {
          request.region = WholeRegion(size, closed);
          request.precision = closed ? Precision::Double : Precision::Single;
          const std::string expected = ReferenceBytes(volume, request);
          ASSERT_GT(expected.size(), 100000U);
          for (const Structure structure : AllStructures)
          {
            request.structure = structure;
            EXPECT_TRUE(BytesOf(extractor.Extract(volume, request)) == expected)
              << "type " << static_cast<int>(type) << ", structure " << static_cast<int>(structure);
          }
        }
      });
  }
}

TEST_P(Isosurface, AnyThreadCountGivesTheSameBytes)
{
  const tbb::global_control allowMany(tbb::global_control::max_allowed_parallelism, 16);
  const std::array<int, 3> size = { 300, 200, 190 };
  std::vector<std::uint16_t> samples(std::size_t{ 300 } * 200 * 190);
  ConcretePhantom{ size }.Fill({ 0, 299, 0, 199, 0, 189 }, { samples.data() }, Threads());
  const Volume volume = ViewOf(samples, size);
  auto request = EverythingOnAnObliqueGrid({ 25000 });
  const std::string expected = ReferenceBytes(volume, request);
  for (const int threads : { 2, 3, 5, 7, 8, 11 })
  {
    extractor.SetOptions({ GetParam(), 0, 0, threads });
    request.structure = AllStructures[threads % 7];
    EXPECT_TRUE(BytesOf(extractor.Extract(volume, request)) == expected) << threads;
  }
}

TEST(CpuIsosurface, EveryInstructionSetGivesTheSameBytes)
{
  const std::array<int, 3> size = { 83, 20, 19 };
  for (const ScalarType type : AllTypes)
  {
    DispatchScalarType(type,
      [&](auto zero)
      {
        using T = decltype(zero);
        const auto samples = WavesAs<T>(size, 6);
        const auto request = EverythingOnAnObliqueGrid({ WaveShift<T> + 70 });
        const std::string expected = ReferenceBytes(ViewOf(samples, size), request);
        for (const auto target : hwy::SupportedAndGeneratedTargets())
        {
          hwy::SetSupportedTargetsForTest(target);
          EXPECT_TRUE(ReferenceBytes(ViewOf(samples, size), request) == expected)
            << hwy::TargetName(target);
        }
        hwy::SetSupportedTargetsForTest(0);
      });
  }
}

TEST_P(Isosurface, WideIdsAreTheNarrowOnes)
{
  const std::array<int, 3> size = { 30, 31, 32 };
  const auto samples = WavesAs<std::uint8_t>(size, 7);
  auto request = EverythingOnAnObliqueGrid({ 50, 60 });
  const Mesh narrow = extractor.Extract(ViewOf(samples, size), request);
  request.wideIds = true;
  const Mesh wide = extractor.Extract(ViewOf(samples, size), request);
  ASSERT_TRUE(wide.HasWideIds() && !narrow.HasWideIds() && narrow.counts.triangles > 0);
  const auto* ids = narrow.Host<std::int32_t>(Attribute::Triangles);
  EXPECT_TRUE(std::equal(
    ids, ids + 3 * narrow.counts.triangles, wide.Host<std::int64_t>(Attribute::Triangles)));
  EXPECT_EQ(
    wide.Host<std::size_t>(Attribute::Offsets)[wide.counts.triangles], 3 * wide.counts.triangles);

  EXPECT_FALSE(NeedsWideIds({ INT32_MAX, INT32_MAX / 3 }));
  EXPECT_TRUE(NeedsWideIds({ 1, INT32_MAX / 3 + 1 }));
}

TEST_P(Isosurface, RegionsThatTileAVolumeShareOutItsTriangles)
{
  const std::array<int, 3> size = { 37, 29, 43 };
  const auto samples = WavesAs<std::int16_t>(size, 8);
  const Volume volume = ViewOf(samples, size);
  using Triangle = std::array<float, 18>;
  const auto collect = [&](const Region& region, std::vector<Triangle>& triangles)
  {
    IsosurfaceRequest request;
    request.isovalues = { 10 };
    request.region = region;
    const Mesh mesh = extractor.Extract(volume, request);
    for (std::size_t i = 0; i < 3 * mesh.counts.triangles; ++i)
    {
      Triangle& triangle = i % 3 == 0 ? triangles.emplace_back() : triangles.back();
      const std::size_t id = mesh.Host<std::int32_t>(Attribute::Triangles)[i];
      std::copy_n(mesh.Host<float>(Attribute::Points) + 3 * id, 3, &triangle[i % 3 * 6]);
      std::copy_n(mesh.Host<float>(Attribute::Normals) + 3 * id, 3, &triangle[i % 3 * 6 + 3]);
    }
    std::sort(triangles.begin(), triangles.end());
  };
  std::vector<Triangle> whole;
  collect(WholeRegion(size, true), whole);
  std::vector<Triangle> tiled;
  const std::array<int, 3> cut = { 13, 16, 7 };
  for (int octant = 0; octant < 8; ++octant)
  {
    Region region = WholeRegion(size, true);
    for (int axis = 0; axis < 3; ++axis)
    {
      ((octant >> axis & 1) != 0 ? region.first : region.last)[axis] = cut[axis];
    }
    collect(region, tiled);
  }
  ASSERT_FALSE(whole.empty());
  EXPECT_TRUE(tiled == whole);
}

/// Where the surface crosses x, when the samples go from `low` at x = 0 to `high` at x = 1; or -1.
template <class T>
double Crossing(IsosurfaceExtractor& extractor, T low, T high, double isovalue)
{
  const std::vector<T> samples = { low, high, low, high, low, high, low, high };
  IsosurfaceRequest request;
  request.isovalues = { isovalue };
  request.precision = Precision::Double;
  const Mesh mesh = extractor.Extract(ViewOf(samples, { 2, 2, 2 }), request);
  if (mesh.counts.points == 0)
  {
    return -1;
  }
  EXPECT_EQ(mesh.Host<float>(Attribute::Normals)[0], -1.0F);
  return *mesh.Host<double>(Attribute::Points);
}

TEST_P(Isosurface, CrossingsAreRightAtTheLimitsOfEachType)
{
  constexpr double Margin = 1.0 / 512;
  constexpr std::int64_t Big = std::int64_t{ 1 } << 62;
  EXPECT_EQ(Crossing<std::int64_t>(extractor, Big - 1, Big + 3, 0x1p62), 0.25);
  EXPECT_EQ(Crossing<std::int64_t>(extractor, Big - 2, Big - 1, 0x1p62), -1);
  EXPECT_EQ(Crossing<std::int64_t>(extractor, INT64_MIN, INT64_MAX, 0), 0.5);
  EXPECT_EQ(Crossing<std::uint64_t>(extractor, 0, UINT64_MAX, 0x1p62), 0.25);
  EXPECT_EQ(Crossing<std::uint64_t>(extractor, 0, 1, 0.75), 0.75);
  EXPECT_EQ(Crossing<std::uint32_t>(extractor, 0, UINT32_MAX, UINT32_MAX), 1 - Margin);
  EXPECT_EQ(Crossing<std::int8_t>(extractor, -128, 127, -127.9), Margin);
  EXPECT_EQ(Crossing<std::uint8_t>(extractor, 0, 255, 255.001), -1);
  EXPECT_EQ(Crossing<std::uint8_t>(extractor, 0, 255, 0), -1);
  // The float nearest to 0.7 is below it, and the one nearest to 0.1 above.
  EXPECT_EQ(Crossing<float>(extractor, 0, 0.7F, 0.7), -1);
  EXPECT_EQ(Crossing<float>(extractor, 0, 0.1F, 0.1), 1 - Margin);
  EXPECT_EQ(Crossing<float>(extractor, 0, 0x1p-147F, 0x1p-149), 0.25);
  EXPECT_EQ(Crossing<float>(extractor, 0, INFINITY, 1e300), 0.5);
  EXPECT_EQ(Crossing<float>(extractor, NAN, 5, -1e300), 0.5);
  EXPECT_EQ(Crossing<double>(extractor, -0x1p1023, 0x1p1023, 0x1p1022), 0.75);
  EXPECT_EQ(Crossing<double>(extractor, 0, 0x1p-1070, 0x1p-1072), 0.25);
}

TEST_P(Isosurface, AnAbortAtAnyReportLeavesTheExtractorSound)
{
  const std::array<int, 3> size = { 64, 64, 40 };
  const auto samples = WavesAs<float>(size, 9);
  auto request = EverythingOnAnObliqueGrid({ 0, 10 });
  request.structure = Structure::KdTree;
  const std::string expected = ReferenceBytes(ViewOf(samples, size), request);
  int reports = 0;
  extractor.Extract(ViewOf(samples, size), request, Progress([&](double) { return ++reports; }));
  ASSERT_GT(reports, 5);
  for (int stop = 1; stop <= reports; ++stop)
  {
    const Volume volume = ViewOf(samples, size);
    int seen = 0;
    const Progress progress([&](double) { return ++seen < stop; });
    EXPECT_THROW(extractor.Extract(volume, request, progress), Aborted);
    EXPECT_TRUE(BytesOf(extractor.Extract(volume, request)) == expected) << stop;
  }
}

TEST_P(Isosurface, IndexAndScratchStayUnderHalfAByteAVoxelWithEveryBrickActive)
{
  const std::array<int, 3> size = { 256, 256, 128 };
  std::vector<std::uint8_t> samples(std::size_t{ 1 } << 23);
  for (std::size_t i = 0; i < samples.size(); i += 7)
  {
    samples[i] = (i >> 8) % 8 == 3 && (i >> 16) % 8 == 3 ? 1 : 0;
  }
  IsosurfaceRequest request;
  request.isovalues = { 1 };
  for (const Structure structure : AllStructures)
  {
    IsosurfaceExtractor fresh;
    fresh.SetOptions({ GetParam() });
    request.structure = structure;
    fresh.Extract(ViewOf(samples, size), request);
    EXPECT_LT(fresh.Report().memory.scratch, samples.size() / 2) << static_cast<int>(structure);
    EXPECT_EQ(fresh.FindBricks(ViewOf(samples, size), request)[0].size(), samples.size() / 512);
  }
}

TEST_P(Isosurface, MoreThanFourBillionVoxels)
{
  if (!IsEnabled("VOXELCUT_LONG_TESTS"))
  {
    GTEST_SKIP() << "Needs 6 GB of memory. Set VOXELCUT_LONG_TESTS=1.";
  }
  // The same lump at the start of a small volume, and at both ends of a huge one.
  const std::array<int, 3> lumpSize = { 40, 40, 40 };
  const std::array<int, 3> size = { 2050, 2049, 1100 };
  const auto lump = WavesAs<std::uint8_t>(lumpSize, 10);
  std::vector<std::uint8_t> samples(std::size_t{ 2050 } * 2049 * 1100);
  const std::size_t farCorner = (std::size_t{ 1060 } * 2049 + 2009) * 2050 + 2010;
  ASSERT_GT(farCorner, std::size_t{ 1 } << 32);
  for (std::size_t i = 0; i < lump.size(); ++i)
  {
    const std::size_t offset = (i / 1600 * 2049 + i / 40 % 40) * 2050 + i % 40;
    samples[offset] = samples[farCorner + offset] = lump[i];
  }
  IsosurfaceRequest request;
  request.isovalues = { 60.5 };
  request.attributes = { Attribute::Sources, Attribute::Cells, Attribute::Normals };
  request.region = WholeRegion(lumpSize, true);
  const Mesh one = extractor.Extract(ViewOf(lump, lumpSize), request);

  request.region = WholeRegion(size, true);
  const Volume volume = ViewOf(samples, size);
  const std::string expected = ReferenceBytes(volume, request);
  for (const Structure structure : AllStructures)
  {
    request.structure = structure;
    const Mesh both = extractor.Extract(volume, request);
    ASSERT_EQ(both.counts.points, 2 * one.counts.points);
    EXPECT_EQ(both.counts.triangles, 2 * one.counts.triangles);
    EXPECT_GE(both.Host<PointSource>(Attribute::Sources)[one.counts.points].to,
      static_cast<std::int64_t>(farCorner));
    EXPECT_GT(both.Host<float>(Attribute::Points)[3 * one.counts.points + 2], 1059);
    EXPECT_TRUE(BytesOf(both) == expected);
  }
}

}
}
