#include "Regions/Measure/Slices.h"

#include "Core/Boxes.h"

namespace voxelcut::regions
{
namespace
{

class VolumeSlices : public Slices
{
public:
  explicit VolumeSlices(const Volume& volume)
    : volume_(volume)
  {
    size = volume.size;
  }

  Volume Read(int first, int last) override
  {
    const std::size_t before = OffsetIn(size, 0, 0, first);
    Volume part = volume_;
    part.data = static_cast<const std::byte*>(part.data) + before * part.stride * SizeOf(part.type);
    part.blanks = part.blanks != nullptr ? part.blanks + before : nullptr;
    part.size[2] = last + 1 - first;
    return part;
  }

private:
  Volume volume_;
};

class RunSlices : public Slices
{
public:
  explicit RunSlices(const labels::Runs& runs)
    : runs_(runs)
    , ofLabels_(runs.values.size(), 1)
  {
    size = runs.size;
    bytesPerSlice = VoxelCount(size) / size[2];
    ofLabels_[labels::Background] = 0;
  }

  Volume Read(int first, int last) override
  {
    voxels_.resize(bytesPerSlice * (last + 1 - first));
    runs_.Paint(ofLabels_.data(), first, last, voxels_.data());
    return { voxels_.data(), ScalarType::UInt8, { size[0], size[1], last + 1 - first } };
  }

private:
  const labels::Runs& runs_;
  std::vector<std::uint8_t> ofLabels_;
  Mask voxels_;
};

/// Holds a box of what its source gives, changed or as it is.
class DerivedSlices : public Slices
{
protected:
  DerivedSlices(Slices& source, const Index3& ownSize)
    : source_(source)
  {
    size = ownSize;
    bytesPerSlice = source.bytesPerSlice + sizeof(double) * size[0] * size[1];
    padding = source.padding;
  }

  /// Has the blanks of that box, and room for its samples.
  Volume Prepare(const Volume& given, const Region& box)
  {
    Volume part = { nullptr, given.type, box.Size() };
    samples_.resize(part.PackedBytes());
    part.data = samples_.data();
    if (given.blanks != nullptr)
    {
      blanks_.resize(part.SampleCount());
      CopyShared(given.blanks, AllOf(given.size), blanks_.data(), box, 1);
      part.blanks = blanks_.data();
    }
    return part;
  }

  Slices& source_;
  Mask samples_;
  Mask blanks_;
};

class CroppedSlices : public DerivedSlices
{
public:
  CroppedSlices(Slices& source, const Region& box)
    : DerivedSlices(source, box.Size())
    , box_(box)
  {
  }

  Volume Read(int first, int last) override
  {
    const Volume given = source_.Read(box_.first[2] + first, box_.first[2] + last);
    Region box = box_;
    box.first[2] = 0;
    box.last[2] = last - first;
    const Volume part = Prepare(given, box);
    ForRows(Threads(), part.size,
      [&](int y, int z)
      {
        const std::size_t start = OffsetIn(given.size, box.first[0], box.first[1] + y, z);
        PackSamples(given, start, start + size[0],
          &samples_[OffsetIn(part.size, 0, y, z) * SizeOf(part.type)]);
      });
    return part;
  }

private:
  Region box_;
};

class FilteredSlices : public DerivedSlices
{
public:
  FilteredSlices(Slices& source, const MedianRequest& median, const ExecutionOptions& options)
    : DerivedSlices(source, source.size)
    , request_(median)
  {
    median.Check();
    filter_.SetOptions(options);
  }

  Volume Read(int first, int last) override
  {
    const Region wanted = { { 0, 0, first }, { size[0] - 1, size[1] - 1, last } };
    const Region needed = Grown(wanted, request_.Reach(), size);
    const Volume given = source_.Read(needed.first[2], needed.last[2]);
    const Region box = Within(needed, wanted);
    const Volume part = Prepare(given, box);
    request_.region = box;
    filter_.Apply(given, request_, samples_.data());
    return part;
  }

private:
  MedianRequest request_;
  MedianFilter filter_;
};

}

std::unique_ptr<Slices> SlicesOf(const Volume& volume)
{
  return std::make_unique<VolumeSlices>(volume);
}

std::unique_ptr<Slices> SlicesOf(const labels::Runs& runs)
{
  return std::make_unique<RunSlices>(runs);
}

std::unique_ptr<Slices> Cropped(Slices& source, const Region& box)
{
  return std::make_unique<CroppedSlices>(source, box);
}

std::unique_ptr<Slices> Filtered(
  Slices& source, const MedianRequest& median, const ExecutionOptions& options)
{
  return std::make_unique<FilteredSlices>(source, median, options);
}

}
