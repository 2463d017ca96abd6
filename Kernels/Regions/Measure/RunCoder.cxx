#include "Regions/Measure/RunCoder.h"

#include "LabelSurfaces/Encoder.h"

#include <numeric>

namespace voxelcut::regions
{

RunCoder::RunCoder(std::uint8_t measured, bool byLabel)
  : measured_(measured)
  , byLabel_(byLabel)
{
}

/// Neighbouring labels get different bytes, so that a run ends between them.
void RunCoder::SplitByLabel()
{
  const Volume& samples = slab_.samples;
  alternating_.resize(samples.SampleCount());
  DispatchScalarType(samples.type,
    [&](auto zero)
    {
      const auto* values = static_cast<const decltype(zero)*>(samples.data);
      ForRows(Threads(), samples.size,
        [&](int y, int z)
        {
          const std::size_t first = OffsetIn(samples.size, 0, y, z);
          std::uint8_t turn = 0;
          for (std::size_t i = first; i < first + samples.size[0]; ++i)
          {
            turn ^= i > first && values[i * samples.stride] != values[(i - 1) * samples.stride];
            alternating_[i] = slab_.phases[i] == Solid ? Solid + turn : slab_.phases[i];
          }
        });
    });
  slab_.phases = alternating_.data();
}

void RunCoder::Start(const SpecimenSlab& slab, const Volume& grey)
{
  slab_ = slab;
  grey_ = grey;
  if (byLabel_)
  {
    SplitByLabel();
  }
  const std::size_t width = slab.samples.size[0];
  changesBefore_.assign(slab.samples.SampleCount() / width + 1, 0);
  Threads().ForEach(changesBefore_.size() - 1, 1 + 65536 / width,
    [&](std::size_t number)
    {
      const std::uint8_t* row = slab_.phases + number * width;
      std::size_t count = 2;
      // A count in one byte vectorises best.
      for (std::size_t first = 1; first < width; first += 240)
      {
        std::uint8_t some = 0;
        for (std::size_t x = first, end = std::min(width, first + 240); x < end; ++x)
        {
          some += row[x] != row[x - 1] ? 1 : 0;
        }
        count += some;
      }
      changesBefore_[number + 1] = count;
    });
  std::partial_sum(changesBefore_.begin(), changesBefore_.end(), changesBefore_.begin());
}

std::size_t RunCoder::ChangesIn(int first, int last) const
{
  const std::size_t height = slab_.samples.size[1];
  return changesBefore_[(last + 1 - slab_.first) * height] -
    changesBefore_[(first - slab_.first) * height];
}

RunSlab RunCoder::Code(int first, int last, bool isContinued, bool endsScan)
{
  const int width = slab_.samples.size[0];
  const int height = slab_.samples.size[1];
  const std::size_t count = ChangesIn(first, last);
  if (count > INT32_MAX)
  {
    throw InvalidInput("Two slices have over 2^31 edges between pore and solid. Crop the scan.");
  }
  const std::size_t firstRow = VoxelCount({ 1, height, first - slab_.first });
  const std::size_t rows = VoxelCount({ 1, height, last + 1 - first });
  changes_.clear();
  changes_.resize(count);
  rowStarts_.resize(rows + 1);
  std::transform(&changesBefore_[firstRow], &changesBefore_[firstRow + rows] + 1,
    rowStarts_.begin(), [&](std::size_t before) { return before - changesBefore_[firstRow]; });
  Threads().ForEach(rows, 1 + 65536 / width,
    [&](std::size_t number)
    {
      const std::uint8_t* row = slab_.phases + (firstRow + number) * width;
      labels::Change* change = &changes_[rowStarts_[number]];
      for (int x = 0; x < width; x = EndOfRun(row, x, width))
      {
        *change++ = { x, row[x] };
      }
      *change = { width, Cut };
    });
  if (byLabel_)
  {
    NumberLabels(firstRow);
  }
  if (measured_ != Cut)
  {
    SumGreys(firstRow);
  }
  return { { changes_.data(), rowStarts_.data(), { width, height, last + 1 - first } }, count,
    first, isContinued, endsScan };
}

void RunCoder::NumberLabels(std::size_t firstRow)
{
  const Volume& samples = slab_.samples;
  for (std::size_t row = 0; row + 1 < rowStarts_.size(); ++row)
  {
    for (std::uint32_t run = rowStarts_[row]; run < rowStarts_[row + 1]; ++run)
    {
      labels::Change& change = changes_[run];
      if (change.label < Solid)
      {
        continue;
      }
      ForSamples(samples, std::array{ (firstRow + row) * samples.size[0] + change.x },
        [&](std::size_t /*i*/, double value)
        {
          const auto [entry, isNew] = numbers_.try_emplace(
            labels::LabelValue(value), static_cast<std::uint32_t>(values_.size()));
          values_.resize(numbers_.size(), entry->first);
          change.label = Solid + entry->second;
        });
    }
  }
}

void RunCoder::SumGreys(std::size_t firstRow)
{
  greySums_.clear();
  greySums_.resize(changes_.size());
  const std::size_t stride = grey_.stride;
  DispatchScalarType(grey_.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      using Sum = std::conditional_t<std::is_integral_v<T> && sizeof(T) < 8, std::int64_t, double>;
      Threads().ForEach(rowStarts_.size() - 1, 1 + 65536 / grey_.size[0],
        [&](std::size_t number)
        {
          const T* row =
            static_cast<const T*>(grey_.data) + (firstRow + number) * grey_.size[0] * stride;
          for (std::uint32_t run = rowStarts_[number]; run + 1 < rowStarts_[number + 1]; ++run)
          {
            Sum sum = 0;
            const bool counts = std::min<std::uint32_t>(changes_[run].label, Solid) == measured_;
            for (int x = changes_[run].x; counts && x < changes_[run + 1].x; ++x)
            {
              sum += static_cast<Sum>(row[x * stride]);
            }
            greySums_[run] = static_cast<double>(sum);
          }
        });
    });
}

}
