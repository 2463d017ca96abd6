#include "Segmentation/CodedImage.h"

#include "Core/HostMemory.h"

#include <cmath>
#include <mutex>

namespace voxelcut
{
namespace
{

constexpr int GreyLevels = TransferFunction::Entries;
constexpr int ColourLevels = 32;

Palette MakePalette(const GrabCutImage& image)
{
  Palette palette;
  const int levels = image.channels == 1 ? GreyLevels : ColourLevels;
  palette.step = 1.0F / static_cast<float>(levels - 1);
  const auto share = [&](int level) { return static_cast<float>(level % levels) * palette.step; };
  if (image.channels > 1)
  {
    palette.dimensions = 3;
    for (int code = 0; code < levels * levels * levels; ++code)
    {
      palette.features.push_back(
        { share(code / levels / levels), share(code / levels), share(code), 0 });
    }
  }
  else if (image.transfer.rgba.empty())
  {
    for (int code = 0; code < levels; ++code)
    {
      palette.features.push_back({ share(code), 0, 0, 0 });
    }
  }
  else
  {
    palette.dimensions = 4;
    // What is invisible looks the same, whatever its colour.
    for (const auto& [red, green, blue, opacity] : image.transfer.rgba)
    {
      palette.features.push_back({ red * opacity, green * opacity, blue * opacity, opacity });
    }
  }
  palette.features.push_back({ std::nanf(""), 0, 0, 0 });
  return palette;
}

/// Moves each value towards its two neighbours. NaN neither spreads nor changes.
void Blend(const float* before, const float* middle, const float* after, float weight, int count,
  float* blended)
{
  for (int x = 0; x < count; ++x)
  {
    const float pull = (before[x] - middle[x]) + (after[x] - middle[x]);
    blended[x] = middle[x] + (std::isnan(pull) ? 0.0F : weight * pull);
  }
}

/// The samples of one row, from 0 to 1 across `low` to `high`, and premultiplied by any alpha.
void ReadScaledRow(const GrabCutImage& image, int channel, double low, double high,
  const Index3& first, int count, float* row)
{
  const std::ptrdiff_t stride = image.volume.stride;
  // Halves cannot overflow.
  const double scale = 1 / (high / 2 - low / 2);
  DispatchScalarType(image.volume.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      const T* samples =
        static_cast<const T*>(image.volume.data) + OffsetIn(image.volume.size, first) * stride;
      for (int x = 0; x < count; ++x)
      {
        const double share =
          (static_cast<double>(samples[x * stride + channel]) / 2 - low / 2) * scale;
        row[x] = static_cast<float>(share < 0 ? 0 : share > 1 ? 1 : share);
      }
      const double opaque =
        std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1;
      for (int x = 0; image.channels == 4 && x < count; ++x)
      {
        row[x] *= static_cast<float>(
          std::clamp(static_cast<double>(samples[x * stride + 3]) / opaque, 0.0, 1.0));
      }
    });
  const std::size_t start = OffsetIn(image.volume.size, first);
  for (int x = 0; image.volume.blanks != nullptr && x < count; ++x)
  {
    row[x] = image.volume.IsBlanked(start + x) ? std::nanf("") : row[x];
  }
}

/// Makes NaN the least value, unless it stands alone: then its neighbours can still take it in.
void FillWithAir(std::vector<float>& row)
{
  const auto isMissing = [](float value) { return std::isnan(value); };
  for (auto first = row.begin(); first != row.end();)
  {
    first = std::find_if(first, row.end(), isMissing);
    const auto end = std::find_if_not(first, row.end(), isMissing);
    std::fill(first, end - first > 1 ? end : first, 0);
    first = end;
  }
}

/// Appends one channel, smoothed, as the lowest digit of the codes.
void CodeChannel(const GrabCutImage& image, int channel, const Window& window,
  const Region& context, const std::array<float, 3>& weights, Code missing, Code* codes,
  const Threads& threads, const Progress& progress)
{
  const Index3 size = context.Size();
  const int width = size[0];
  const Buffer<float> buffer = PooledArray<float>(VoxelCount(size));
  const auto rowAt = [&](int y, int z)
  {
    return buffer.Data() +
      OffsetIn(size, 0, std::clamp(y, 0, size[1] - 1), std::clamp(z, 0, size[2] - 1));
  };
  ForRows(
    threads, size,
    [&](int y, int z)
    {
      std::vector<float> row(width + 2);
      ReadScaledRow(image, channel, window.low, window.high,
        { context.first[0], context.first[1] + y, context.first[2] + z }, width, &row[1]);
      row.front() = row[1];
      row.back() = row[width];
      window.startsWithAir ? FillWithAir(row) : void();
      Blend(&row[0], &row[1], &row[2], weights[0], width, rowAt(y, z));
    },
    progress.Part(0, 0.5));

  const int levels = image.channels == 1 ? GreyLevels : ColourLevels;
  ForRows(
    threads, size,
    [&](int y, int z)
    {
      std::vector<float> rows(4 * static_cast<std::size_t>(width));
      const auto row = [&](int i) { return &rows[static_cast<std::size_t>(i) * width]; };
      for (int i = 0; i < 3; ++i)
      {
        Blend(rowAt(y - 1, z + i - 1), rowAt(y, z + i - 1), rowAt(y + 1, z + i - 1), weights[1],
          width, row(i));
      }
      float* values = row(3);
      Blend(row(0), row(1), row(2), weights[2], width, values);
      Code* target = codes + OffsetIn(size, 0, y, z);
      for (int x = 0; x < width; ++x)
      {
        const int higher = channel == 0 ? 0 : target[x];
        const bool known = !std::isnan(values[x]) && higher != missing;
        const float level = known ? values[x] * static_cast<float>(levels - 1) : 0;
        target[x] = known ? static_cast<Code>(higher * levels + static_cast<int>(2 * level + 1) / 2)
                          : missing;
      }
    },
    progress.Part(0.5, 1));
}

}

Histogram CountRows(const Threads& threads, const Index3& size, std::size_t bins,
  const std::function<void(int y, int z, std::uint32_t* counts)>& countRow)
{
  // Whole numbers add up exactly, so the order of the tasks does not matter.
  Histogram total(bins);
  std::mutex mutex;
  const std::size_t rows = static_cast<std::size_t>(size[1]) * size[2];
  const std::size_t rowsPerTask = 1 + std::max<std::size_t>(65536, 4 * bins) / size[0];
  threads.ForEach((rows + rowsPerTask - 1) / rowsPerTask, 1,
    [&](std::size_t task)
    {
      std::vector<std::uint32_t> counts(bins);
      for (std::size_t row = task * rowsPerTask; row < std::min(rows, (task + 1) * rowsPerTask);
           ++row)
      {
        countRow(static_cast<int>(row % size[1]), static_cast<int>(row / size[1]), counts.data());
      }
      const std::lock_guard lock(mutex);
      std::transform(total.begin(), total.end(), counts.begin(), total.begin(), std::plus<>());
    });
  return total;
}

CodedImage::CodedImage(const GrabCutImage& image, const Region& box, const Region& context,
  const Window& window, float blur, const Threads& threads, const Progress& progress)
  : palette_(MakePalette(image))
  , codes_(PooledArray<Code>(VoxelCount(context.Size())))
  , context_(Within(box, context))
{
  const Index3 size = context.Size();
  box_.size = box.Size();
  box_.steps = { 1, size[0], std::ptrdiff_t{ size[0] } * size[1] };
  box_.spacing = VoxelSteps(image.geometry);
  Index3 start{};
  std::array<float, 3> weights{};
  const double finest = box_.FinestStep();
  for (int axis = 0; axis < 3; ++axis)
  {
    start[axis] = box.first[axis] - context.first[axis];
    box_.open[axis] = { box.first[axis] == 0, box.last[axis] + 1 == image.volume.size[axis] };
    // The same width in the world along every axis.
    weights[axis] =
      static_cast<float>(0.25 * blur * std::pow(std::min(finest / box_.spacing[axis], 1.0), 2));
  }
  box_.origin = codes_.Data() + OffsetIn(size, start);

  const int channels = std::min(image.channels, 3);
  for (int channel = 0; channel < channels; ++channel)
  {
    CodeChannel(image, channel, window, context, weights, palette_.Missing(), codes_.Data(),
      threads, progress.Part(channel / double(channels), (channel + 1) / double(channels)));
  }
  CountSurroundings(threads);
}

CodedImage CodedImage::Narrowed(const Region& context, const Threads& threads) const
{
  CodedImage narrow = *this;
  narrow.context_ = context;
  narrow.CountSurroundings(threads);
  return narrow;
}

void CodedImage::CountSurroundings(const Threads& threads)
{
  surroundings_ = CountRows(threads, context_.Size(), palette_.features.size(),
    [&](int row, int slice, std::uint32_t* counts)
    {
      const Index3 first = { 0, context_.first[1] + row, context_.first[2] + slice };
      const Code* codes = box_.At(first);
      const auto count = [&](Code code) { ++counts[code]; };
      std::for_each(codes + context_.first[0], codes, count);
      std::for_each(codes + (Contains(AllOf(box_.size), first) ? box_.size[0] : 0),
        codes + context_.last[0] + 1, count);
    });
}

}
