#include "Streaming/ScanSlices.h"

#include "Regions/Measure/Specimen.h"
#include "Regions/Phases.h"

#include <atomic>
#include <cmath>

namespace voxelcut
{
namespace
{

class ScanSlices : public regions::Slices
{
public:
  ScanSlices(Scan& scan, int time, int component)
    : scan_(scan)
    , time_(time)
    , component_(component)
  {
    const ScanLayout& layout = scan.Layout();
    CheckChoice("component", component, layout.components);
    CheckChoice("time step", time, layout.timeSteps);
    size = layout.size;
    bytesPerSlice = layout.SliceBytes();
    padding = layout.padding;
  }

  Volume Read(int first, int last) override
  {
    const ScanLayout& layout = scan_.Layout();
    if (first < first_ || last >= end_)
    {
      // Going back would have compressed data decoded from its start again.
      const int kept = first < first_ ? 0 : std::max(end_ - first, 0);
      const Region unread = { { 0, 0, first + kept }, { size[0] - 1, size[1] - 1, last } };
      const Block former = block_;
      if (const int slices = last + 1 - first; slices > capacity_)
      {
        capacity_ = std::min(slices + 2, size[2]);
        block_ = HostBlock(BytesToRead(layout, AllOf({ size[0], size[1], capacity_ })));
      }
      if (kept > 0)
      {
        std::memmove(
          block_.get(), former.get() + (first - first_) * bytesPerSlice, kept * bytesPerSlice);
      }
      first_ = end_ = first;
      scan_.Read(unread, time_, { block_.get() + kept * bytesPerSlice }, Threads(), {});
      end_ = last + 1;
    }
    return { block_.get() + (first - first_) * bytesPerSlice + component_ * SizeOf(layout.type),
      layout.type, { size[0], size[1], last + 1 - first }, layout.components };
  }

private:
  Scan& scan_;
  int time_;
  int component_;
  Block block_;
  int capacity_ = 0;
  int first_ = 0;
  int end_ = 0;
};

}

std::unique_ptr<regions::Slices> SlicesOf(Scan& scan, int time, int component)
{
  return std::make_unique<ScanSlices>(scan, time, component);
}

void CheckSameGrid(const ScanLayout& scan, const ScanLayout& other)
{
  if (!scan.HasUnit() || !other.HasUnit() || scan.size != other.size)
  {
    return;
  }
  // What either file does not state cannot disagree.
  Geometry stated = other.geometry;
  if (!scan.hasSpacing[2] || !other.hasSpacing[2])
  {
    stated.spacing[2] = scan.geometry.spacing[2];
  }
  const auto hasPlace = [](const ScanLayout& layout)
  { return layout.isPatient || layout.geometry.origin != Geometry().origin; };
  if (!hasPlace(scan) || !hasPlace(other))
  {
    stated.origin = scan.geometry.origin;
  }
  // A file may round its spacing, which adds up along a row.
  const double slack = 0.5 + 0.002 * *std::max_element(scan.size.begin(), scan.size.end());
  if (const double voxels = Misalignment(scan.size, scan.geometry, stated); voxels > slack)
  {
    throw InvalidInput(Message("The mask or the grey scan is moved, scaled, turned or mirrored "
                               "against the scan, by up to ",
      std::round(10 * voxels) / 10, " voxels. Resample it to the scan's grid."));
  }
}

SolidBits::SolidBits(const Index3& scanSize, double threshold)
  : threshold_(threshold)
  , packedSlice_((VoxelCount({ scanSize[0], scanSize[1], 1 }) + 7) / 8)
{
  size = scanSize;
  bytesPerSlice = 8 * packedSlice_;
  bits_.reserve(packedSlice_ * size[2]);
}

bool SolidBits::Append(const Volume& slices)
{
  const std::size_t before = bits_.size();
  bits_.resize(before + packedSlice_ * slices.size[2]);
  std::atomic<bool> isWhole = true;
  Threads().ForRanges(slices.size[2], 1,
    [&](std::size_t begin, std::size_t end)
    {
      Mask phases(bytesPerSlice);
      std::fill(phases.end() - 8, phases.end(), regions::Pore);
      for (auto z = static_cast<int>(begin); z < static_cast<int>(end); ++z)
      {
        regions::ClassifySamples(
          regions::SlicesOf(slices)->Read(z, z), threshold_, false, phases.data());
        isWhole = isWhole && std::memchr(phases.data(), regions::Cut, phases.size()) == nullptr;
        for (std::size_t i = 0; i < packedSlice_; ++i)
        {
          std::uint64_t word = 0;
          std::memcpy(&word, &phases[8 * i], 8);
          // Only Solid has bit 1. The product gathers those of eight bytes in the highest.
          bits_[before + z * packedSlice_ + i] =
            (word >> 1 & 0x0101010101010101) * 0x0102040810204080 >> 56;
        }
      }
    });
  return isWhole;
}

Volume SolidBits::Read(int first, int last)
{
  const Index3 part = { size[0], size[1], last + 1 - first };
  const std::size_t slice = VoxelCount({ size[0], size[1], 1 });
  voxels_.resize(VoxelCount(part));
  Threads().ForEach(part[2], 1,
    [&](std::size_t z)
    {
      const std::uint8_t* bits = &bits_[(first + z) * packedSlice_];
      std::uint8_t* voxels = &voxels_[z * slice];
      for (std::size_t i = 0; i < slice; i += 8)
      {
        const std::uint64_t word = SpreadBits(bits[i / 8]) >> 7;
        i + 8 <= slice ? std::memcpy(voxels + i, &word, 8)
                       : std::memcpy(voxels + i, &word, slice - i);
      }
    });
  return { voxels_.data(), ScalarType::UInt8, part };
}

}
