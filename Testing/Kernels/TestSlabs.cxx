#include "Kernels/Volumes.h"

#include "Core/Slabs.h"
#include "Formats/Meshes/MeshCollector.h"
#include "Formats/VolumeScan.h"
#include "Mesh/MeshSurvey.h"
#include "Streaming/ScanMesher.h"

#include <mutex>

namespace voxelcut
{
namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(Slabs);

/// The points, normals and triangles, whatever the width of the ids.
std::string Shape(const Mesh& mesh)
{
  std::vector<std::int64_t> ids;
  mesh.WithTriangles(
    [&](const auto* first) { ids.assign(first, first + 3 * mesh.counts.triangles); });
  const auto bytes = [&](Attribute attribute)
  { return std::string(mesh.Host<char>(attribute), mesh.Bytes(attribute)); };
  return bytes(Attribute::Points) + bytes(Attribute::Normals) +
    std::string(reinterpret_cast<const char*>(ids.data()), 8 * ids.size());
}

TEST(ForSlabs, HalvesWhatDoesNotFitAndDoesEachLayerOnce)
{
  std::mutex mutex;
  std::vector<int> visits(100);
  const auto work = [&](std::size_t /*worker*/, const Slab& slab)
  {
    if (slab.end - slab.begin > (slab.begin < 50 ? 3 : 20) || slab.begin < 0)
    {
      throw OutOfMemory("full");
    }
    const std::lock_guard lock(mutex);
    std::for_each(
      visits.begin() + slab.begin, visits.begin() + slab.end, [](int& count) { ++count; });
  };
  ForSlabs(3, EvenSlabs({ 0, 100 }, 15), work, {});
  EXPECT_EQ(visits, std::vector(100, 1));
  EXPECT_THROW(ForSlabs(3, { { 0, 9 }, { -4, 0 } }, work, {}), OutOfMemory);
}

TEST_P(Slabs, AnySizeAndListOfDevicesGivesTheBytesOfOnePiece)
{
  std::mt19937 random(4);
  int inSlabs = 0;
  for (int round = 0; round < 32; ++round)
  {
    const Index3 size = { 36 + round, 40, 700 + round };
    const std::vector<float> samples = WavesAs<float>(size, round);
    Volume volume = ViewOf(samples, size);
    // The CPU reads a lone component where it lies, and would need no slabs for it.
    volume.stride = round % 4 == 3 || GetParam() == Backend::Cpu ? 2 : 1;
    volume.size[0] /= volume.stride;
    IsosurfaceRequest request;
    request.isovalues = { 35, -41.5 };
    Region region = WholeRegion(volume.size, round / 8 % 2 == 0);
    region.first[2] += round % 5 == 0 ? 11 : 0;
    request.region = region;
    request.geometry = { { 3, -7, 0.1 }, { 0.3, -1.1, 0.7 }, { 0.6, 0.8, 0, 0, 0, 1, -0.8, 0.6, 0 },
      { 5, 0, -40 } };
    request.structure = AllStructures[round % 7];
    request.precision = round % 3 == 0 ? Precision::Double : Precision::Automatic;
    request.improve = round % 11 == 1;
    request.wideIds = round % 6 == 1;
    for (const Attribute attribute : AllAttributes)
    {
      request.attributes.Set(attribute,
        round % 2 == 0 || attribute == Attribute::Normals || attribute == Attribute::Edges);
    }
    extractor.SetOptions({ GetParam() });
    const std::string expected = BytesOf(extractor.Extract(volume, request));

    const std::size_t limit =
      round % 8 == 7 ? 0 : volume.PackedBytes() / 100 * (60 + random() % 40);
    extractor.SetOptions({ GetParam(), 0, limit, 0, std::vector<int>(round % 2) });
    for (int again = 0; again < 2; ++again)
    {
      EXPECT_TRUE(BytesOf(extractor.Extract(volume, request)) == expected) << round;
    }
    inSlabs += extractor.Report().stages[0].name == "slabs" ? 1 : 0;
  }
  EXPECT_GE(inSlabs, 28);
}

TEST_P(Slabs, ImprovingNoiseGivesTheBytesOfOneCpuThread)
{
  // Here every move hangs on the one before.
  const Index3 size = { 14, 15, 900 };
  std::mt19937 random(2);
  std::vector<double> samples(2 * VoxelCount(size));
  std::generate(samples.begin(), samples.end(), [&] { return random() % 5; });
  Volume volume = ViewOf(samples, size);
  volume.stride = 2;
  IsosurfaceRequest request;
  request.isovalues = { 2 };
  request.improve = true;
  request.attributes = { Attribute::Sources, Attribute::Cells, Attribute::Normals,
    Attribute::Gradients };
  IsosurfaceExtractor reference;
  reference.SetOptions({ Backend::Cpu, 0, 0, 1 });
  const std::string expected = BytesOf(reference.Extract(volume, request));
  for (const std::size_t limit : { 0, GetParam() == Backend::Cpu ? 1000000 : 1500000 })
  {
    extractor.SetOptions({ GetParam(), 0, limit });
    EXPECT_TRUE(BytesOf(extractor.Extract(volume, request)) == expected) << limit;
    EXPECT_EQ(extractor.Report().stages[0].name == "slabs", limit != 0);
  }
}

TEST_P(Slabs, StreamingGivesTheMeshOfTheWholeFilteredVolume)
{
  for (int round = 0; round < 8; ++round)
  {
    const Index3 size = { 150, 140, round == 7 ? 1 : 97 + round };
    const std::vector<float> samples = WavesAs<float>(size, round);
    MeshingRequest request;
    request.isovalue = round == 7 ? 0 : 20;
    request.closed = round % 2 == 1;
    request.memoryLimit = round == 2 ? 0 : (std::size_t{ 36 } + round + round / 4 * 20) << 20;
    std::vector<float> filtered = samples;
    if (round % 3 != 2)
    {
      request.median = { 3 + round % 3 * 4, round == 4 };
      MedianFilter().Apply(ViewOf(samples, size), *request.median, filtered.data());
    }
    IsosurfaceRequest whole;
    whole.isovalues = { request.isovalue };
    whole.region = WholeRegion(size, request.closed);
    whole.improve = request.improve = round % 4 > 1;
    whole.attributes.Set(Attribute::Edges, true);
    request.report = true;
    request.specks.keepLargest = request.closed ? (round + 1) % 3 : 0;
    request.specks.fillCavities = round == 4;
    Mesh expected = extractor.Extract(ViewOf(filtered, size), whole);
    const MeshReport report = SurveyMesh(expected, request.specks, Threads())[0];

    MeshCollector collector;
    const auto scan = ScanOfVolume(ViewOf(samples, size), {});
    const MeshingResult result =
      MeshScan(*scan, request, collector, { GetParam(), 0, 0, 0, std::vector<int>(round / 4) });
    EXPECT_EQ(result.counts.triangles, expected.counts.triangles);
    EXPECT_EQ(std::tie(result.mesh.triangles, result.mesh.components, result.mesh.closed,
                result.mesh.worstRatio),
      std::tie(report.triangles, report.components, report.closed, report.worstRatio));
    EXPECT_TRUE(result.mesh.manifold);
    EXPECT_EQ(result.mesh.cavities.size(), report.cavities.size());
    EXPECT_NEAR(result.mesh.area / report.area, 1, 1e-12);
    EXPECT_TRUE(Shape(collector.Take()) == Shape(expected)) << round;
  }
}

TEST_P(Slabs, StreamingNamesTheMemoryThatItNeeds)
{
  const Index3 size = { 300, 300, 40 };
  std::mt19937 random(1);
  std::vector<std::uint8_t> noise(VoxelCount(size));
  std::generate(noise.begin(), noise.end(), random);
  const auto failure = [&](std::size_t mebibytes) -> std::string
  {
    MeshingRequest request;
    request.isovalue = 128;
    request.memoryLimit = mebibytes << 20;
    MeshCollector collector;
    try
    {
      MeshScan(*ScanOfVolume(ViewOf(noise, size), {}), request, collector, { GetParam() });
    }
    catch (const OutOfMemory& error)
    {
      return error.what();
    }
    return "";
  };
  EXPECT_TRUE(Contains(failure(5), "need at least"));
  std::string message = failure(40);
  EXPECT_TRUE(Contains(message, "with the surface in them"));
  // The first slab is the thinnest, so the advice may have to be followed again.
  for (int again = 0; again < 3 && !message.empty(); ++again)
  {
    message = failure(std::stoul(message.substr(message.find("least ") + 6)));
  }
  EXPECT_EQ(message, "");
}

}
}
