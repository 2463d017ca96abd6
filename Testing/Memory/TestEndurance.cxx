#include "Support.h"

#include <fstream>

namespace voxelcut
{
namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(Endurance);

/// Includes what the driver holds.
double ResidentBytes()
{
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// The most of each kind over a stretch of updates.
struct Peaks
{
  double objects = 0, host = 0, device = 0, resident = 0;

  void Update()
  {
    const allocations::Live live = allocations::Now();
    objects = std::max(objects, static_cast<double>(live.objects));
    host = std::max(host, static_cast<double>(live.hostBytes));
    device = std::max(device, static_cast<double>(live.deviceBytes));
    resident = std::max(resident, ResidentBytes());
  }
};

TEST_P(Endurance, TenThousandUpdatesLeaveMemoryFlat)
{
  constexpr int Updates = 10000;
  const int side = GetParam() == Backend::Cuda ? 128 : 36;
  const auto bytes = WavesAs<std::uint8_t>({ side, side, side }, 1);
  const auto floats = WavesAs<float>({ side, side, side }, 2);
  WarmUp(GetParam());
  const auto before = Held();
  Peaks peaks[4];
  {
    IsosurfaceExtractor subject;
    subject.SetOptions({ GetParam() });
    std::mt19937 random(7);
    const auto draw = [&](int count) { return static_cast<int>(random() % count); };
    Volume volume;
    Mesh mesh;
    for (int update = 0; update < Updates; ++update)
    {
      if (update == 0 || draw(4) == 0)
      {
        const std::array<int, 3> size = { 2 + draw(side - 1), 2 + draw(side - 1),
          2 + draw(side - 1) };
        volume = draw(2) == 0 ? ViewOf(bytes, size) : ViewOf(floats, size);
      }
      IsosurfaceRequest request;
      request.isovalues.resize(1 + draw(2));
      std::generate(request.isovalues.begin(), request.isovalues.end(),
        [&] { return draw(1000) / 10.0 - (volume.type == ScalarType::UInt8 ? 0 : 50); });
      request.structure = AllStructures[draw(std::size(AllStructures))];
      request.region = WholeRegion(volume.size, draw(2) == 0);
      request.attributes.Set(Attribute::Normals, draw(4) != 0);
      mesh = subject.Extract(volume, request);
      if (update % 100 == 0)
      {
        // Gradients also take the CPU off its vectorised path.
        IsosurfaceExtractor reference;
        reference.SetOptions({ Backend::Cpu, 0, 0, 1 });
        request.structure = Structure::None;
        request.attributes.Set(Attribute::Gradients, true);
        ASSERT_EQ(Digest(mesh), Digest(reference.Extract(volume, request))) << update;
      }
      peaks[update / (Updates / 4)].Update();
    }
  }
  EXPECT_EQ(Held(), before);

  // The pools fill in the first quarter.
  const Peaks& early = peaks[1];
  const Peaks& late = peaks[3];
  EXPECT_LE(late.objects, 1.1 * early.objects);
  EXPECT_LE(late.host, 1.25 * early.host);
  EXPECT_LE(late.device, 1.25 * early.device);
#ifndef __SANITIZE_ADDRESS__ // It holds freed memory back.
  EXPECT_LE(late.resident, 1.25 * early.resident);
#endif
  for (const Peaks& quarter : peaks)
  {
    std::printf("%.0f objects; MiB: %.1f host, %.1f device, %.1f resident\n", quarter.objects,
      quarter.host / 0x1p20, quarter.device / 0x1p20, quarter.resident / 0x1p20);
  }
}

}
}
