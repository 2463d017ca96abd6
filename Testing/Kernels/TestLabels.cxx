#include "Kernels/Volumes.h"

#include "LabelSurfaces/LabelMesher.h"

namespace voxelcut
{
namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(Labels);

/// Bands of labels, in which each voxel is replaced by a random one with this chance.
std::vector<std::int32_t> Bands(const Index3& size, unsigned labels, double noise)
{
  std::mt19937 random(labels);
  std::vector<std::int32_t> values;
  for (const double wave : Waves(size, labels))
  {
    const auto band = static_cast<unsigned>(std::isfinite(wave) ? std::abs(wave) / 12 : 0);
    const bool isNoise = std::generate_canonical<double, 32>(random) < noise;
    values.push_back(static_cast<std::int32_t>((isNoise ? random() : band) % labels));
  }
  return values;
}

LabelSettings Everything()
{
  LabelSettings settings;
  settings.attributes = { Attribute::Normals, Attribute::Sides, Attribute::Colours,
    Attribute::Offsets };
  settings.report = settings.ranges = true;
  return settings;
}

LabelSurfaces MeshOn(const ExecutionOptions& options, const Volume& volume,
  const Geometry& geometry, const LabelSettings& settings)
{
  LabelMesher mesher;
  mesher.SetOptions(options);
  return mesher.Run(volume, geometry, settings);
}

TEST_P(Labels, AreValidAndHaveTheBytesOfOneThread)
{
  const Index3 sizes[] = { { 40, 33, 21 }, { 13, 12, 11 }, { 70, 30, 1 }, { 1, 1, 1 },
    { 300, 3, 2 } };
  LabelMesher mesher;
  mesher.SetOptions({ GetParam() });
  for (unsigned seed = 0; seed < 15; ++seed)
  {
    SCOPED_TRACE(seed);
    const Index3& size = sizes[seed % 5];
    std::vector<std::int32_t> values = Bands(size, 2 + seed / 2, seed % 5 == 1 ? 1 : 0.02);
    values[0] = seed % 4 == 0 ? -70000 : 1;
    Geometry geometry;
    geometry.spacing = { 1, seed % 2 == 0 ? 1 : -0.7, seed % 4 == 0 ? 1 : 2.5 };
    geometry.origin[0] = seed == 6 ? 1e7 : 3;
    LabelSettings settings = Everything();
    settings.smoothing = seed == 4 ? 0 : seed == 5 ? 6 : 1;
    settings.improve = seed % 4 == 1;
    settings.wideIds = seed % 2 == 0;
    settings.residence = seed % 3 == 0 ? Residence::Both : Residence::Host;
    const LabelSurfaces made = mesher.Run(ViewOf(values, size), geometry, settings);
    const LabelSurfaces expected =
      MeshOn({ Backend::Cpu, 0, 0, 1 }, ViewOf(values, size), geometry, settings);
    EXPECT_EQ(made.execution.backend, GetParam());
    EXPECT_TRUE(made.whole.closed && made.whole.manifold);
    EXPECT_EQ(made.mesh.HasDoublePoints(), seed == 6);
    EXPECT_TRUE(BytesOf(made.mesh) == BytesOf(expected.mesh));
    for (const LabelReport& report : made.reports)
    {
      EXPECT_NEAR(report.volume / report.voxelVolume, 1, 0.25);
    }
  }
}

TEST_P(Labels, AnEmptyMapGivesAnEmptyMeshAndSaysSo)
{
  const std::vector<float> values(60, std::nanf(""));
  const LabelSurfaces made = MeshOn({ GetParam() }, ViewOf(values, { 3, 4, 5 }), {}, Everything());
  EXPECT_EQ(made.mesh.counts.triangles + made.mesh.counts.points + made.labels.size(), 0U);
  EXPECT_TRUE(Contains(made.warning.For(FrontEnd::Filters), "no label"));
}

TEST_P(Labels, HeedTheMemoryLimitAndAnAbort)
{
  const Index3 size = { 48, 48, 48 };
  const std::vector<std::int32_t> values = Bands(size, 5, 0.01);
  LabelMesher mesher;
  for (const std::size_t mebibytes : { 1, 8 })
  {
    mesher.SetOptions({ GetParam(), 0, mebibytes << 20 });
    EXPECT_THROW(mesher.Run(ViewOf(values, size), {}, {}), OutOfMemory);
  }
  mesher.SetOptions({ GetParam() });
  const std::string expected = BytesOf(mesher.Run(ViewOf(values, size), {}, {}).mesh);
  for (const double stop : { 0.0, 0.3, 0.5, 0.8 })
  {
    const Progress progress([=](double done) { return done < stop; });
    EXPECT_THROW(mesher.Run(ViewOf(values, size), {}, {}, progress), Aborted);
  }
  EXPECT_TRUE(BytesOf(mesher.Run(ViewOf(values, size), {}, {}).mesh) == expected);
}

}
}
