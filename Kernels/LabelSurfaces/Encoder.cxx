#include "LabelSurfaces/Encoder.h"

#include "Core/Machine.h"

#include <cmath>
#include <unordered_map>

namespace voxelcut::labels
{
namespace
{

/// A change is a wall, and meshing a wall takes at least this much.
constexpr std::size_t BytesPerChange = 200;
constexpr std::size_t MostChanges = std::size_t{ 1 } << 27;

template <class T>
std::int64_t ValueOf(T sample)
{
  if constexpr (std::is_floating_point_v<T>)
  {
    return std::isnan(sample) ? 0 : LabelValue(sample);
  }
  else
  {
    return sample > T{} && static_cast<std::uint64_t>(sample) >> 53 != 0
      ? LabelValue(static_cast<double>(sample))
      : static_cast<std::int64_t>(sample);
  }
}

}

std::int64_t LabelValue(double number)
{
  if (std::abs(number) >= 0x1p53)
  {
    throw InvalidInput(Message(
      "A label is ", number, ", but labels must lie within 2^53 of zero. ", "Number them from 1."));
  }
  if (number != std::floor(number))
  {
    throw InvalidInput(
      Message("The value ", number, " is no label, since it is not a whole number."),
      { { "for a grey scan, give ", Setting::Isosurfaces, " to marching cubes" },
        "resample a label map by its nearest neighbours" });
  }
  return static_cast<std::int64_t>(number);
}

std::int64_t LabelChoice::Resolve(std::int64_t value) const
{
  std::size_t steps = 0;
  for (auto to = merged.find(value); to != merged.end() && to->second != value;
       to = merged.find(value))
  {
    value = to->second;
    if (++steps > merged.size())
    {
      throw InvalidInput(
        Message("Label ", value, " is merged into a label that is merged into it."),
        { { "name only one of the two first in ", Setting::MergeLabels } });
    }
  }
  return chosen.empty() || chosen.count(value) != 0 ? value : 0;
}

LabelChoice ChoiceOf(const std::vector<double>& chosen, const std::vector<double>& merged)
{
  LabelChoice choice;
  for (std::size_t i = 0; i + 1 < merged.size(); i += 2)
  {
    const std::int64_t label = LabelValue(merged[i]);
    const std::int64_t into = LabelValue(merged[i + 1]);
    if (label == 0 || choice.merged.emplace(label, into).first->second != into)
    {
      throw InvalidInput(label == 0 ? "0 is the background, which cannot be merged into a label."
                                    : Message("Label ", label, " is merged into two others."),
        { { "correct ", Setting::MergeLabels } });
    }
  }
  for (const auto& [label, into] : choice.merged)
  {
    choice.Resolve(label);
  }
  for (const double label : chosen)
  {
    choice.chosen.insert(LabelValue(label));
  }
  return choice;
}

Encoder::Encoder(const Index3& size, LabelChoice choice, std::size_t memoryLimit)
  : size_(size)
  , choice_(std::move(choice))
  , memoryLimit_(memoryLimit)
  , judge_(VoxelCount(size), 16384)
{
  if (VoxelCount({ 1, size[1] + 1, size[2] + 1 }) >= INT32_MAX)
  {
    throw InvalidInput(
      Message("The label map (", SizeText(size), ") has over 2^31 rows. Crop it."));
  }
}

template <class T>
void Encoder::Encode(const Volume& slices, std::size_t firstRow, std::size_t rows, Part& part) const
{
  // A small cache in front of the table, for the few labels that a row goes back and forth between.
  std::pair<std::int64_t, std::uint32_t> recent[64];
  std::fill_n(recent, 64, std::pair(INT64_MIN, 0U));
  std::unordered_map<std::int64_t, std::uint32_t> numbers = { { 0, Background } };
  const auto numberOf = [&](std::int64_t value)
  {
    auto& [known, number] = recent[value & 63];
    if (known != value)
    {
      const auto [entry, isNew] =
        numbers.try_emplace(choice_.Resolve(value), static_cast<std::uint32_t>(part.values.size()));
      part.values.resize(numbers.size(), entry->first);
      part.voxels.resize(numbers.size());
      known = value;
      number = entry->second;
    }
    return number;
  };
  const int width = size_[0];
  std::vector<T> packed(slices.stride == 1 && slices.blanks == nullptr ? 0 : width);
  for (std::size_t first = firstRow * width; part.rowEnds.size() < rows; first += width)
  {
    const T* row = static_cast<const T*>(slices.data) + first * slices.stride;
    for (std::size_t x = 0; x < packed.size(); ++x)
    {
      packed[x] = row[x * slices.stride];
    }
    row = packed.empty() ? row : packed.data();
    std::uint32_t current = Background;
    for (int x = 0, end = 0; x < width; x = end)
    {
      end = slices.blanks == nullptr ? EndOfRun(row, x, width) : x + 1;
      const std::uint32_t label = slices.IsBlanked(first + x) ? 0 : numberOf(ValueOf(row[x]));
      part.voxels[label] += end - x;
      if (std::exchange(current, label) != label)
      {
        part.changes.push_back({ x, label });
      }
    }
    if (current != Background)
    {
      part.changes.push_back({ width, Background });
    }
    part.rowEnds.push_back(static_cast<std::uint32_t>(part.changes.size()));
  }
}

void Encoder::Append(const Volume& slices, const Threads& threads, const Progress& progress)
{
  judge_.Include(slices);
  if (choice_.chosen.empty() && judge_.IsSurelyGrey())
  {
    throw InvalidInput("This is a grey scan and no label map: its values change from each voxel to "
                       "the next.",
      { { "give ", Setting::Isosurfaces, " to marching cubes, for an isosurface" },
        "choose an array with labels", "segment it first" });
  }
  const std::size_t rows = VoxelCount({ 1, slices.size[1], slices.size[2] });
  const std::size_t base = parts_.size();
  for (std::size_t row = 0; row < rows; row += RowsPerPart())
  {
    parts_.emplace_back().firstRow = rows_ + row;
  }
  EncodeParts(slices, base, base, parts_.size(), threads, progress);
  rows_ += rows;
}

void Encoder::Amend(const Volume& map, int firstSlice, int lastSlice, const Threads& threads)
{
  const auto rowsBefore = [&](int slice) { return VoxelCount({ 1, size_[1], slice }); };
  EncodeParts(map, 0, rowsBefore(firstSlice) / RowsPerPart(),
    (rowsBefore(lastSlice + 1) - 1) / RowsPerPart() + 1, threads, {});
}

void Encoder::EncodeParts(const Volume& slices, std::size_t base, std::size_t first,
  std::size_t end, const Threads& threads, const Progress& progress)
{
  const std::size_t limit = memoryLimit_ != 0 ? memoryLimit_ : UsableMemoryBytes();
  const std::size_t rows = VoxelCount({ 1, slices.size[1], slices.size[2] });
  for (std::size_t i = first; i < end; ++i)
  {
    changes_ -= parts_[i].changes.size();
    parts_[i] = { parts_[i].firstRow, {}, {} };
  }
  const auto encode = [&](std::size_t i)
  {
    Part& part = parts_[first + i];
    const std::size_t row = (first + i - base) * RowsPerPart();
    DispatchScalarType(slices.type,
      [&](auto zero)
      { Encode<decltype(zero)>(slices, row, std::min(RowsPerPart(), rows - row), part); });
    changes_ += part.changes.size();
    if (changes_ > std::min(MostChanges, limit / BytesPerChange))
    {
      throw OutOfMemory(Message("The labels have too much surface to mesh in ",
                          Mebibytes(std::min(limit, MostChanges * BytesPerChange)), " MiB."),
        { memoryLimit_ != 0 ? Remedy("raise ", Setting::MemoryLimit) : Remedy("crop the map"),
          { "choose fewer with ", Setting::Labels },
          { "for a grey scan, give ", Setting::Isosurfaces, " to marching cubes" } });
    }
  };
  threads.ForEach(end - first, 1, encode, progress);
}

Runs Encoder::Finish(const Threads& threads) const
{
  std::unordered_map<std::int64_t, std::uint64_t> totals;
  std::vector<std::size_t> firstChanges = { 0 };
  for (const Part& part : parts_)
  {
    for (std::size_t i = 1; i < part.values.size(); ++i)
    {
      totals[part.values[i]] += part.voxels[i];
    }
    firstChanges.push_back(firstChanges.back() + part.changes.size());
  }
  Runs runs = { size_, PooledVector<Change>(changes_), PooledVector<std::uint32_t>(rows_ + 1),
    { 0 }, { 0 } };
  for (const auto& [value, voxels] : std::map(totals.begin(), totals.end()))
  {
    runs.values.push_back(value);
    runs.voxels.push_back(voxels);
  }
  runs.rowStarts[0] = 0;
  threads.ForEach(parts_.size(), 1,
    [&](std::size_t i)
    {
      const Part& part = parts_[i];
      std::vector<std::uint32_t> numbers(part.values.size(), Background);
      std::transform(part.values.begin() + 1, part.values.end(), numbers.begin() + 1,
        [&](std::int64_t value)
        {
          return std::lower_bound(runs.values.begin() + 1, runs.values.end(), value) -
            runs.values.begin();
        });
      std::transform(part.changes.begin(), part.changes.end(),
        runs.changes.data() + firstChanges[i],
        [&](const Change& change) {
          return Change{ change.x, numbers[change.label] };
        });
      std::transform(part.rowEnds.begin(), part.rowEnds.end(), &runs.rowStarts[part.firstRow + 1],
        [&](std::uint32_t end) { return end + firstChanges[i]; });
    });
  return runs;
}

}
