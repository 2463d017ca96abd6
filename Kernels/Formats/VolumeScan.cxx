#include "Formats/VolumeScan.h"

namespace voxelcut
{
namespace
{

class VolumeScan : public Scan
{
public:
  VolumeScan(const Volume& volume, const Geometry& geometry)
    : volume_(volume)
  {
    layout_.type = volume.type;
    layout_.size = volume.size;
    layout_.geometry = geometry;
  }

  void Read(const Region& region, int /*time*/, const Destination& destination,
    const Threads& threads, const Progress& progress) override
  {
    const std::size_t count = volume_.SampleCount() / volume_.size[2];
    ReadBySlices(region, destination, threads, progress,
      [&](int z, std::byte* slice) { threads.PackSamples(volume_, z * count, count, slice); });
  }

  bool Uses(const std::string& /*path*/) const override { return false; }

private:
  Volume volume_;
};

}

std::unique_ptr<Scan> ScanOfVolume(const Volume& volume, const Geometry& geometry)
{
  return std::make_unique<VolumeScan>(volume, geometry);
}

}
