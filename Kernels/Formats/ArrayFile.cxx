#include "Formats/ArrayFile.h"

#include "Core/HostMemory.h"
#include "Formats/Decoder.h"
#include "Formats/FourthAxis.h"

namespace voxelcut
{
namespace
{

class ArrayScan : public Scan
{
public:
  explicit ArrayScan(const ArrayFile& file)
    : file_(file)
  {
    layout_ = static_cast<const ScanLayout&>(file);
    if (IsScaled())
    {
      const bool fitsSingle = SizeOf(file.type) < 4 || file.type == ScalarType::Float32;
      layout_.type = fitsSingle ? ScalarType::Float32 : ScalarType::Float64;
      layout_.remarks.push_back(RescalingRemark(file.slope, file.intercept));
    }
  }

  void Read(const Region& region, int time, const Destination& destination, const Threads& threads,
    const Progress& progress) override
  {
    const Threads inOrder(1);
    const bool isRaw = std::all_of(file_.data.begin(), file_.data.end(),
      [](const DataFile& data) { return data.encoding == Encoding::Raw; });
    const Threads& readers = isRaw ? threads : inOrder;
    if (file_.components == 1 || file_.componentStep <= PlaneValues())
    {
      ReadBySlices(region, destination, readers, progress,
        [&](int z, std::byte* slice) { ReadSlice(z, time, slice); });
    }
    else
    {
      ReadVolumeByVolume(
        region, time, static_cast<std::byte*>(destination.values), readers, progress);
      destination.Report(destination.values, VoxelCount(region.Size()));
    }
    // The checksum of an early time step lies after the last one.
    if (region.last[2] + 1 == file_.size[2] && file_.data.size() == 1 && !checkedEnd_)
    {
      CheckEnd(*DecoderOf(0), 0);
      checkedEnd_ = true;
    }
  }

  std::string Warning() const override { return warning_; }

  bool Uses(const std::string& path) const override
  {
    return IsSameFile(path, file_.headerPath) ||
      std::any_of(file_.data.begin(), file_.data.end(),
        [&](const DataFile& data) { return IsSameFile(path, data.path); });
  }

private:
  /// The last one is kept.
  std::shared_ptr<Decoder> DecoderOf(std::size_t part)
  {
    const std::lock_guard lock(mutex_);
    if (!decoder_ || part != part_)
    {
      decoder_ = std::make_shared<Decoder>(file_.data[part], file_.type, file_.components);
      part_ = part;
    }
    return decoder_;
  }

  void CheckEnd(Decoder& decoder, std::size_t part)
  {
    if (decoder.HasMoreThan(file_.BytesInEachFile()))
    {
      const std::lock_guard lock(mutex_);
      warning_ = Message("\"", file_.data[part].path, "\" holds more than the ",
        file_.BytesInEachFile() / SizeOf(file_.type),
        " values that the header describes. If the volume looks wrong, check its sizes and type.");
    }
  }

  void ReadBytes(std::uint64_t first, std::byte* target, std::size_t bytes)
  {
    const std::uint64_t each = file_.BytesInEachFile();
    for (std::size_t done = 0, count = 0; done < bytes; done += count)
    {
      const std::size_t part = (first + done) / each;
      const std::uint64_t offset = (first + done) % each;
      count = std::min<std::uint64_t>(bytes - done, each - offset);
      const std::shared_ptr<Decoder> decoder = DecoderOf(part);
      decoder->Read(offset, target + done, count);
      if (offset + count == each && file_.data.size() > 1)
      {
        CheckEnd(*decoder, part);
      }
    }
  }

  bool IsScaled() const { return file_.slope != 1 || file_.intercept != 0; }
  std::size_t PlaneValues() const { return VoxelCount({ file_.size[0], file_.size[1], 1 }); }

  /// Stored values from number `first` on, in the layout's type.
  void ReadValues(std::uint64_t first, std::size_t count, std::byte* target)
  {
    const std::size_t width = SizeOf(file_.type);
    const Block unscaled = HostBlock(IsScaled() ? count * width : 0);
    std::byte* stored = IsScaled() ? unscaled.get() : target;
    ReadBytes(first * width, stored, count * width);
    if (file_.bigEndian != HostIsBigEndian && file_.data[0].encoding != Encoding::Text)
    {
      SwapBytes(stored, count, width);
    }
    if (IsScaled())
    {
      layout_.type == ScalarType::Float32 ? Scale<float>(stored, count, target)
                                          : Scale<double>(stored, count, target);
    }
  }

  template <class Real>
  void Scale(const void* stored, std::size_t count, void* target) const
  {
    DispatchScalarType(file_.type,
      [&](auto zero)
      {
        const auto* from = static_cast<const decltype(zero)*>(stored);
        std::transform(from, from + count, static_cast<Real*>(target),
          [slope = file_.slope, intercept = file_.intercept](auto value)
          { return static_cast<Real>(slope * static_cast<double>(value) + intercept); });
      });
  }

  /// For files that keep all components of a slice together.
  void ReadSlice(int z, int time, std::byte* slice)
  {
    const auto components = static_cast<std::size_t>(file_.components);
    const std::size_t count = PlaneValues() * components;
    const std::uint64_t first = (static_cast<std::uint64_t>(time) * file_.size[2] + z) * count;
    const std::size_t step = file_.componentStep;
    if (components == 1 || step == 1)
    {
      ReadValues(first, count, slice);
      return;
    }
    const Block stored = HostBlock(layout_.SliceBytes());
    ReadValues(first, count, stored.get());
    const std::size_t width = SizeOf(layout_.type);
    for (std::size_t i = 0; i < count; ++i)
    {
      const std::size_t sample = i / (step * components) * step + i % step;
      std::memcpy(slice + (sample * components + i / step % components) * width,
        stored.get() + i * width, width);
    }
  }

  /// For files that store one component of all slices and times, and then the next.
  void ReadVolumeByVolume(const Region& region, int time, std::byte* values, const Threads& threads,
    const Progress& progress)
  {
    const std::size_t width = SizeOf(layout_.type);
    const auto slices = static_cast<std::size_t>(region.Size()[2]);
    const auto readPlane = [&](std::size_t component, int z, std::byte* plane)
    {
      const std::uint64_t slice = static_cast<std::uint64_t>(time) * file_.size[2] + z;
      ReadValues(component * file_.componentStep + slice * PlaneValues(), PlaneValues(), plane);
      ForVoxels({ { region.first[0], region.first[1], z }, { region.last[0], region.last[1], z } },
        [&](const Index3& voxel)
        {
          const std::size_t sample = OffsetIn(region.Size(), Within(region, voxel));
          std::memcpy(values + (sample * file_.components + component) * width,
            plane + OffsetIn(file_.size, voxel[0], voxel[1], 0) * width, width);
        });
    };
    threads.ForRanges(
      slices * file_.components, 1,
      [&](std::size_t begin, std::size_t end)
      {
        const Block plane = HostBlock(PlaneValues() * width);
        for (std::size_t i = begin; i < end; ++i)
        {
          readPlane(i / slices, region.first[2] + static_cast<int>(i % slices), plane.get());
        }
      },
      progress);
  }

  ArrayFile file_;
  std::mutex mutex_;
  std::shared_ptr<Decoder> decoder_;
  std::size_t part_ = 0;
  bool checkedEnd_ = false;
  std::string warning_;
};

template <class Word, class Swap>
void SwapWords(void* values, std::size_t count, const Swap& swap)
{
  auto* words = static_cast<Word*>(values);
  std::transform(words, words + count, words, swap);
}

void CheckDataSize(const ArrayFile& file, const DataFile& data)
{
  constexpr std::uint64_t BestBzip2Ratio = 1 << 21;
  const std::uint64_t bytes = file.BytesInEachFile();
  const std::uint64_t values = bytes / SizeOf(file.type);
  const std::uint64_t fileBytes = InputFile(data.path).Size();
  const std::uint64_t stored = fileBytes - std::min(fileBytes, data.offset);
  const std::uint64_t needed = data.encoding == Encoding::Gzip ? bytes / BestDeflateRatio
    : data.encoding == Encoding::Bzip2                         ? bytes / BestBzip2Ratio
    : data.encoding == Encoding::Text                          ? 2 * values - 1
                                                               : bytes;
  if (stored < needed)
  {
    throw FileError(Message("\"", data.path, "\" is truncated: its ", stored,
      " bytes of data cannot hold the ", values, " values (", bytes,
      " bytes) that the header describes. Copy the file again, or correct its sizes and type."));
  }
}

}

void SwapBytes(void* values, std::size_t count, std::size_t width)
{
  if (width == 2)
  {
    SwapWords<std::uint16_t>(values, count, [](auto word) { return __builtin_bswap16(word); });
  }
  else if (width == 4)
  {
    SwapWords<std::uint32_t>(values, count, [](auto word) { return __builtin_bswap32(word); });
  }
  else if (width == 8)
  {
    SwapWords<std::uint64_t>(values, count, [](auto word) { return __builtin_bswap64(word); });
  }
}

void LocateDataAtEnd(DataFile& data, std::uint64_t bytes)
{
  const bool compressed = IsCompressed(data.encoding);
  const std::uint64_t all = compressed ? Decoder(data).Measure() : InputFile(data.path).Size();
  std::uint64_t& start = compressed ? data.decodedBytesToSkip : data.offset;
  start = std::max(start, all - std::min(all, bytes));
}

std::unique_ptr<Scan> OpenArrayFile(const ArrayFile& file)
{
  CheckLayout(file, file.headerPath);
  for (const DataFile& data : file.data)
  {
    CheckDataSize(file, data);
  }
  auto scan = std::make_unique<ArrayScan>(file);
  return file.componentsAreTimes ? WithComponentsAsTimes(std::move(scan)) : std::move(scan);
}

}
