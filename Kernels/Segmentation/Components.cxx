#include "Segmentation/Components.h"

#include <cstring>

namespace voxelcut
{

Components::Components(const Mask& mask, const Index3& size, std::uint8_t value)
{
  // Union-find. Until the end, `part` is the number of an earlier run of the same part.
  const auto root = [&](std::size_t run)
  {
    while (runs[run].part != run)
    {
      run = runs[run].part = runs[runs[run].part].part;
    }
    return run;
  };
  const auto width = static_cast<std::size_t>(size[0]);
  const auto find = [&](std::size_t from, std::size_t to, int wanted)
  {
    const void* found = from < to ? std::memchr(&mask[from], wanted, to - from) : nullptr;
    return found != nullptr
      ? static_cast<std::size_t>(static_cast<const std::uint8_t*>(found) - mask.data())
      : to;
  };
  std::vector<std::size_t> rowStarts = { 0 };
  const auto joinTo = [&](std::size_t row, std::size_t rowsBack)
  {
    const std::size_t shift = rowsBack * width;
    std::size_t other = rowStarts[row - rowsBack];
    for (std::size_t run = rowStarts[row];
         run < runs.size() && other < rowStarts[row - rowsBack + 1];)
    {
      if (runs[run].begin < runs[other].end + shift && runs[other].begin + shift < runs[run].end)
      {
        const std::size_t a = root(run);
        const std::size_t b = root(other);
        runs[std::max(a, b)].part = std::min(a, b);
      }
      ++(runs[run].end < runs[other].end + shift ? run : other);
    }
  };
  const auto height = static_cast<std::size_t>(size[1]);
  for (std::size_t row = 0; row < height * size[2]; ++row)
  {
    const std::size_t rowEnd = (row + 1) * width;
    for (std::size_t at = find(row * width, rowEnd, value); at < rowEnd;
         at = find(at, rowEnd, value))
    {
      const std::size_t end = find(at, rowEnd, 1 - value);
      runs.push_back({ at, end, runs.size() });
      at = end;
    }
    rowStarts.push_back(runs.size());
    if (row % height > 0)
    {
      joinTo(row, 1);
    }
    if (row >= height)
    {
      joinTo(row, height);
    }
  }

  for (std::size_t i = 0; i < runs.size(); ++i)
  {
    Run& run = runs[i];
    if (run.part == i)
    {
      run.part = sizes.size();
      sizes.push_back(0);
    }
    else
    {
      run.part = runs[run.part].part;
    }
    sizes[run.part] += run.end - run.begin;
  }
}

void Components::FlipOthers(const std::vector<std::uint8_t>& keep, Mask& mask) const
{
  for (const Run& run : runs)
  {
    if (keep[run.part] == 0)
    {
      std::memset(&mask[run.begin], 1 - mask[run.begin], run.end - run.begin);
    }
  }
}

}
