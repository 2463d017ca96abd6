#include "Formats/Dicom/DicomScan.h"

#include "Core/HostMemory.h"
#include "Formats/Dicom/FrameValues.h"
#include "Formats/Dicom/Study.h"

#include <cmath>
#include <deque>
#include <filesystem>
#include <mutex>

namespace voxelcut
{
namespace
{

using namespace dicom;

/// One of the stored slices that a resampled one is blended from.
struct Source
{
  Block values;
  Vector3 offset; // Of its first pixel, in the grid's indices.
  double weight;
  Padding padding;
};

Padding PaddingOf(const Slice& slice, ScalarType type)
{
  const auto rescaled = [&](double stored)
  {
    const double value = stored * slice.frame->slope + slice.frame->intercept;
    return type == ScalarType::Float32 ? static_cast<float>(value) : value;
  };
  if (!slice.file->padding)
  {
    return std::nullopt;
  }
  const double one = rescaled(slice.file->padding->front());
  const double other = rescaled(slice.file->padding->back());
  return { { std::min(one, other), std::max(one, other) } };
}

/// Padding is no value, so it is never blended. It stays where it has the greater weight.
template <class T>
void Blend(const std::vector<Source>& sources, const ScanLayout& layout, T* target)
{
  struct Tap
  {
    const T* values;
    int dx, dy;
    double weight;
    std::array<double, 2> padding;
  };
  std::vector<Tap> taps;
  for (const Source& source : sources)
  {
    const auto snapped = [](double shift)
    { return std::clamp(std::abs(shift) < 0.01 ? 0 : -shift, -0x1p20, 0x1p20); };
    const double x = snapped(source.offset.x);
    const double y = snapped(source.offset.y);
    for (int corner = 0; corner < 4; ++corner)
    {
      const int dx = static_cast<int>(std::floor(x)) + corner % 2;
      const int dy = static_cast<int>(std::floor(y)) + corner / 2;
      const double weight = source.weight * (1 - std::abs(x - dx)) * (1 - std::abs(y - dy));
      taps.insert(taps.end(), weight > 0 ? 1 : 0,
        { reinterpret_cast<const T*>(source.values.get()), dx, dy, weight,
          source.padding.value_or(std::array<double, 2>{ 1, 0 }) });
    }
  }

  const Index3& size = layout.size;
  for (std::size_t i = 0; i < layout.SliceBytes() / sizeof(T); ++i)
  {
    const std::size_t pixel = i / layout.components;
    double sum = 0;
    double weights = 0;
    T padding = 0;
    for (const Tap& tap : taps)
    {
      const int x = std::clamp(static_cast<int>(pixel % size[0]) + tap.dx, 0, size[0] - 1);
      const int y = std::clamp(static_cast<int>(pixel / size[0]) + tap.dy, 0, size[1] - 1);
      const T stored =
        tap.values[OffsetIn(size, x, y, 0) * layout.components + i % layout.components];
      const auto value = static_cast<double>(stored);
      const bool isPadding = value >= tap.padding[0] && value <= tap.padding[1];
      padding = isPadding ? stored : padding;
      sum += isPadding ? 0 : tap.weight * value;
      weights += isPadding ? 0 : tap.weight;
    }
    target[i] = weights < 0.5
      ? padding
      : static_cast<T>(std::is_integral_v<T> ? std::round(sum / weights) : sum / weights);
  }
}

class DicomScan : public Scan
{
public:
  explicit DicomScan(Study study)
    : study_(std::move(study))
  {
    std::vector<Slice> all;
    for (const std::vector<Slice>& place : study_.stack.places)
    {
      all.insert(all.end(), place.begin(), place.end());
    }
    layout_ = study_.stack.layout;
    layout_.type = TypeOfValues(all);
    DescribeValues(all);
  }

  void Read(const Region& region, int time, const Destination& destination, const Threads& threads,
    const Progress& progress) override
  {
    mostKept_ = 2 * static_cast<std::size_t>(std::min(threads.Count(), region.Size()[2]));
    ReadBySlices(region, destination, threads, progress,
      [&](int z, std::byte* slice)
      {
        study_.stack.offGrid.empty() ? ReadValues(study_.stack.places[z][time], layout_.type, slice)
                                     : Resample(z, time, slice);
      });
    kept_.clear();
  }

  bool Uses(const std::string& path) const override
  {
    return std::any_of(study_.files.begin(), study_.files.end(),
      [&](const DicomFile& file)
      { return file.content != DicomFile::Content::Foreign && IsSameFile(file.data.path, path); });
  }

private:
  void DescribeValues(const std::vector<Slice>& all)
  {
    const auto [file, frame] = all[0];
    const bool isScaledAlike = std::all_of(all.begin(), all.end(),
      [first = frame](const Slice& slice)
      { return slice.frame->slope == first->slope && slice.frame->intercept == first->intercept; });
    if (!isScaledAlike)
    {
      layout_.remarks.emplace_back("Each slice is rescaled by its own slope and intercept.");
    }
    else if (frame->slope != 1 || frame->intercept != 0)
    {
      layout_.remarks.push_back(RescalingRemark(frame->slope, frame->intercept));
    }
    layout_.padding = PaddingOf(all[0], layout_.type);
    if (file->form.photometric == "MONOCHROME1")
    {
      layout_.notes.emplace_back(
        "The scan shows its lowest values as white, so what looks dark is high.");
    }
    if (file->form.photometric == "PALETTE COLOR")
    {
      layout_.notes.emplace_back("The samples are indices into a palette of colours.");
    }
  }

  /// Neighbouring slices of the grid need the same stored ones, so the last few are kept.
  Block Stored(const Slice& slice)
  {
    std::unique_lock lock(mutex_);
    const auto found = std::find_if(
      kept_.begin(), kept_.end(), [&](const auto& each) { return each.first == slice.frame; });
    if (found != kept_.end())
    {
      return found->second;
    }
    lock.unlock();
    Block values = HostBlock(layout_.SliceBytes());
    ReadValues(slice, layout_.type, values.get());
    lock.lock();
    kept_.emplace_front(slice.frame, values);
    kept_.resize(std::min(kept_.size(), mostKept_));
    return values;
  }

  void Resample(int z, int time, std::byte* slice)
  {
    const std::vector<Vector3>& offsets = study_.stack.offGrid;
    const auto after = std::upper_bound(offsets.begin() + 1, offsets.end() - 1, z,
      [](int depth, const Vector3& offset) { return depth < offset.z; });
    const double share = std::clamp((z - after[-1].z) / (after->z - after[-1].z), 0.0, 1.0);
    std::vector<Source> sources;
    for (const auto& [offset, weight] : { std::pair{ after - 1, 1 - share }, { after, share } })
    {
      if (weight > 1e-9)
      {
        const Slice& stored = study_.stack.places[offset - offsets.begin()][time];
        sources.push_back({ Stored(stored), *offset, weight, PaddingOf(stored, layout_.type) });
      }
    }
    DispatchScalarType(layout_.type,
      [&](auto zero) { Blend(sources, layout_, reinterpret_cast<decltype(zero)*>(slice)); });
  }

  Study study_;
  std::mutex mutex_;
  std::deque<std::pair<const Frame*, Block>> kept_;
  std::size_t mostKept_ = 2;
};

}

bool IsDicom(const std::string& path)
{
  std::error_code ignored;
  std::string start(512, '\0');
  std::ifstream file;
  if (std::filesystem::is_regular_file(path, ignored))
  {
    file.open(path, std::ios::binary);
  }
  start.resize(static_cast<std::size_t>(file.read(start.data(), 512).gcount()));
  return StartsLikeDicom(start);
}

std::unique_ptr<Scan> OpenDicom(const std::string& path, const ScanOptions& options)
{
  return std::make_unique<DicomScan>(OpenStudy(path, options));
}

}
