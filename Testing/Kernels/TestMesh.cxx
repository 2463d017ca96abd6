#include "Kernels/Volumes.h"

#include "Core/Arrays.h"
#include "Mesh/Subset.h"

#include <hwy/targets.h>

namespace voxelcut
{
namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(MeshTable);

std::vector<double> Flattened(const Ranges& ranges)
{
  std::vector<Extremes> all = ranges.components;
  all.push_back(ranges.squaredLength);
  std::vector<double> ends;
  for (const auto& [whole, finite] : all)
  {
    ends.insert(ends.end(), { whole.low, whole.high, finite.low, finite.high });
  }
  return ends;
}

/// The same by sorting.
template <class T>
std::vector<double> Sorted(const T* values, std::size_t tuples, std::size_t components)
{
  std::vector<double> ends;
  for (std::size_t column = 0; column <= components; ++column)
  {
    std::vector<double> kept;
    for (const T* tuple = values; tuple != values + tuples * components; tuple += components)
    {
      double square = components > 1 ? 0 : NAN;
      for (std::size_t i = 0; i < components; ++i)
      {
        square += static_cast<double>(tuple[i]) * static_cast<double>(tuple[i]);
      }
      kept.push_back(column < components ? static_cast<double>(tuple[column]) : square);
    }
    for (const auto drops :
      { +[](double v) { return std::isnan(v); }, +[](double v) { return std::isinf(v); } })
    {
      kept.erase(std::remove_if(kept.begin(), kept.end(), drops), kept.end());
      std::sort(kept.begin(), kept.end());
      ends.push_back(kept.empty() ? HUGE_VAL : kept.front());
      ends.push_back(kept.empty() ? -HUGE_VAL : kept.back());
    }
  }
  return ends;
}

template <class T>
void CheckRandomBits(std::mt19937_64& random)
{
  for (int round = 0; round < 40; ++round)
  {
    const std::size_t components = 1 + round % 4;
    const std::size_t tuples = round < 8 ? round / 4 : random() % 700;
    std::vector<T> values(tuples * components);
    for (T& value : values)
    {
      const std::uint64_t bits = random();
      std::memcpy(&value, &bits, sizeof(T));
      // Random bits are seldom infinite, and their squares mostly are.
      const T odd[] = { std::numeric_limits<T>::infinity(), std::numeric_limits<T>::quiet_NaN(),
        static_cast<T>(-std::numeric_limits<T>::infinity()) };
      value = round % 3 == 0 ? value : static_cast<T>(bits % 100);
      value = round % 5 < 2 && bits % 97 < 3 ? odd[round % 5 == 0 ? bits % 97 : 1] : value;
    }
    const Ranges found =
      FindRanges(values.data(), tuples, ScalarTypeOf<T>(), static_cast<int>(components), Threads());
    EXPECT_EQ(Flattened(found), Sorted(values.data(), tuples, components)) << round;
  }
}

TEST(Ranges, AreThoseOfSortedValuesInEveryTypeAndInstructionSet)
{
  std::mt19937_64 random(1);
  for (const auto target : hwy::SupportedAndGeneratedTargets())
  {
    hwy::SetSupportedTargetsForTest(target);
    for (const ScalarType type : AllTypes)
    {
      DispatchScalarType(type, [&](auto zero) { CheckRandomBits<decltype(zero)>(random); });
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

IsosurfaceRequest WithAllAttributes()
{
  IsosurfaceRequest request;
  request.isovalues = { -20.5, 1000, 10.5 };
  request.geometry = { { 1.5, -20.25, 3.1 }, { 0.3, -0.7, 1.1 },
    { 0.36, 0.48, -0.8, -0.8, 0.6, 0.1, 0.48, 0.64, 0.6 } };
  for (const Attribute attribute : AllAttributes)
  {
    request.attributes.Set(attribute, true);
  }
  return request;
}

void ExpectTrueRanges(const Mesh& mesh)
{
  for (const Attribute attribute :
    { Attribute::Points, Attribute::Normals, Attribute::Gradients, Attribute::Scalars })
  {
    const MeshArray& array = mesh[attribute];
    if (mesh.Has(attribute))
    {
      const Ranges ranges = array.ranges.value_or(Ranges(array.type, 0));
      DispatchScalarType(array.type,
        [&](auto zero)
        {
          EXPECT_EQ(Flattened(ranges),
            Sorted(mesh.Host<decltype(zero)>(attribute), mesh.counts.points, array.components));
        });
    }
  }
}

TEST_P(MeshTable, ComesWithItsTrueRanges)
{
  const std::array<int, 3> size = { 60, 50, 150 };
  const auto samples = WavesAs<float>(size, 3);
  for (int round = 0; round < 7; ++round)
  {
    SCOPED_TRACE(round);
    IsosurfaceRequest request = WithAllAttributes();
    request.ranges = true;
    request.attributes = round % 2 == 0 ? request.attributes : AttributeSet{ Attribute::Normals };
    request.precision = round < 2 ? Precision::Double : Precision::Single;
    request.improve = round == 3;
    // Beyond the largest float, some points are infinite.
    request.geometry.spacing =
      round == 5 ? std::array{ 2e37, 2e37, 2e37 } : request.geometry.spacing;
    extractor.SetOptions({ GetParam(), 0, round == 6 ? samples.size() * 3 : 0 });
    ExpectTrueRanges(extractor.Extract(ViewOf(samples, size), request));
  }
}

TEST_P(MeshTable, IsTheSameOnTheHostOnTheDeviceAndInBoth)
{
  const std::array<int, 3> size = { 40, 50, 60 };
  const auto samples = WavesAs<std::int16_t>(size, 4);
  IsosurfaceRequest request = WithAllAttributes();
  const Mesh expected = extractor.Extract(ViewOf(samples, size), request);
  EXPECT_TRUE(expected.hostStorage && !expected.deviceStorage);
  for (const Residence residence : { Residence::Both, Residence::Device })
  {
    request.residence = residence;
    Mesh mesh = extractor.Extract(ViewOf(samples, size), request);
    ASSERT_EQ(mesh.device, GetParam() == Backend::Cuda ? 0 : OnHost);
    ASSERT_EQ(!mesh.hostStorage, mesh.device != OnHost && residence == Residence::Device);
    for (const Attribute attribute : AllAttributes)
    {
      const std::size_t bytes = mesh.Bytes(attribute);
      ASSERT_EQ(bytes, expected.Bytes(attribute));
      const auto isRight = [&](const std::byte* values)
      { return std::memcmp(values, expected[attribute].host, bytes) == 0; };
      EXPECT_TRUE(!mesh.hostStorage || isRight(mesh[attribute].host));
      EXPECT_TRUE(mesh.device == OnHost || attribute == Attribute::Offsets ||
        isRight(Transferred(mesh[attribute].device, bytes, 0, OnHost).get()));
    }
    if (mesh.hostStorage)
    {
      KeepTriangles(mesh, [](std::size_t triangle) { return triangle % 2 == 0; });
      EXPECT_TRUE(!mesh.deviceStorage && !mesh[Attribute::Points].device);
    }
  }
}

TEST_P(MeshTable, HasTheSameWideIdsAtAnySize)
{
  std::mt19937 random(5);
  for (const int side : { 2, 3, 17, 30, 85 })
  {
    const std::array<int, 3> size = { side, side + 1, side };
    std::vector<std::uint8_t> noise(VoxelCount(size));
    std::generate(noise.begin(), noise.end(), std::ref(random));
    IsosurfaceRequest request;
    request.isovalues = { 128 };
    const Mesh narrow = extractor.Extract(ViewOf(noise, size), request);
    request.wideIds = true;
    const Mesh wide = extractor.Extract(ViewOf(noise, size), request);
    const auto* ids = narrow.Host<std::int32_t>(Attribute::Triangles);
    ASSERT_TRUE(wide.HasWideIds() && narrow.counts.triangles > 0);
    EXPECT_TRUE(std::equal(
      ids, ids + 3 * narrow.counts.triangles, wide.Host<std::int64_t>(Attribute::Triangles)));
    EXPECT_EQ(std::memcmp(wide[Attribute::Points].host, narrow[Attribute::Points].host,
                narrow.Bytes(Attribute::Points)),
      0);
  }
}

}
}
