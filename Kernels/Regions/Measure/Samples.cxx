#include "Regions/Measure/Samples.h"

#include "Regions/Phases.h"

#include <numeric>

namespace voxelcut::regions
{
namespace
{

/// Resampling blends the filler into the voxels beside it.
constexpr std::ptrdiff_t Blended = 2;
constexpr std::size_t SamplesInARow = 64;

/// The length of a row's outer run, with any NaN before it.
template <class Iterator>
std::ptrdiff_t OuterLength(const Iterator& first, const Iterator& end)
{
  const auto start = std::find_if(first, end, [](double value) { return !std::isnan(value); });
  return std::find_if(start, end, [=](double value) { return value != *start; }) - first;
}

void IncludeSides(const Volume& slice, std::size_t count, std::array<Values, 6>& onFaces)
{
  const std::size_t width = slice.size[0];
  const std::size_t height = slice.size[1];
  for (std::size_t face = 0; face < 4; ++face)
  {
    std::vector<std::size_t> edge = SamplePositions(face < 2 ? height : width, count);
    for (std::size_t& i : edge)
    {
      i = face < 2 ? i * width + face * (width - 1) : i + (face - 2) * (height - 1) * width;
    }
    ForSamples(
      slice, edge, [&](std::size_t /*i*/, double value) { onFaces[face].push_back(value); });
  }
}

}

void Samples::Include(const Volume& slice, const Mask& phases, int z, int depth, std::size_t count)
{
  IncludeSides(slice, count, onFaces);
  const std::size_t width = slice.size[0];
  const std::vector<std::size_t> rows =
    SamplePositions(slice.size[1], 1 + count / std::min(width, SamplesInARow), z);
  const std::vector<std::size_t> chosen = SamplePositions(rows.size() * width, count, z);
  std::vector<std::size_t> offsets(width);
  Values row(width);
  auto next = chosen.begin();
  for (std::size_t number = 0; number < rows.size(); ++number)
  {
    std::iota(offsets.begin(), offsets.end(), rows[number] * width);
    ForSamples(slice, offsets,
      [&](std::size_t i, double value) { row[i - offsets[0]] = phases[i] != Cut ? value : NAN; });
    const std::ptrdiff_t first = OuterLength(row.begin(), row.end());
    const std::ptrdiff_t last = slice.size[0] - 1 - OuterLength(row.rbegin(), row.rend());
    if (last - first > 4 * Blended)
    {
      rim.insert(rim.end(), { row[first + Blended], row[last - Blended] });
    }
    for (; next != chosen.end() && *next / width == number; ++next)
    {
      const auto x = static_cast<int>(*next % width);
      if (std::isnan(row[x]))
      {
        continue;
      }
      const double before = row[std::max(x - 1, 0)];
      const double after = row[std::min(x + 1, slice.size[0] - 1)];
      all.push_back({ { x, static_cast<int>(rows[number]), z }, x < first || x > last, row[x],
        std::fmin(std::fmax(row[x], std::fmin(before, after)), std::fmax(before, after)) });
      for (const int face : { z == 0 ? 4 : -1, z == depth - 1 ? 5 : -1 })
      {
        face < 0 ? void() : onFaces[face].push_back(row[x]);
      }
    }
  }
}

}
