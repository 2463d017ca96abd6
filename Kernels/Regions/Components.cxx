#include "Regions/Components.h"

#include "Core/UnionFind.h"

#include <cstring>
#include <numeric>

namespace voxelcut
{

void Components::FindRuns(const Mask& mask, std::size_t row)
{
  const std::size_t rowEnd = (row + 1) * width_;
  const auto find = [&](std::size_t from, int wanted)
  {
    const void* found = std::memchr(mask.data() + from, wanted, rowEnd - from);
    return found != nullptr
      ? static_cast<std::size_t>(static_cast<const std::uint8_t*>(found) - mask.data())
      : rowEnd;
  };
  for (std::size_t run = rowStarts[row], end = row * width_; run < rowStarts[row + 1]; ++run)
  {
    const std::size_t begin = find(end, 1);
    end = find(begin, 0);
    runs[run] = { begin, end, 0 };
    parents_[run] = run;
  }
}

void Components::Join(std::size_t row, std::size_t rowsBack)
{
  const std::size_t shift = rowsBack * width_;
  for (std::size_t run = rowStarts[row], other = rowStarts[row - rowsBack];
       run < rowStarts[row + 1] && other < rowStarts[row - rowsBack + 1];)
  {
    if (runs[run].begin < runs[other].end + shift && runs[other].begin + shift < runs[run].end)
    {
      UnionFind(parents_.data()).Join(run, other);
    }
    ++(runs[run].end < runs[other].end + shift ? run : other);
  }
}

Components::Components(const Mask& mask, const Index3& size, const Threads& threads)
  : rowStarts(VoxelCount(size) / size[0] + 1)
  , width_(size[0])
{
  const auto height = static_cast<std::size_t>(size[1]);
  ForRows(threads, size,
    [&](int y, int z)
    {
      const std::uint8_t* row = &mask[OffsetIn(size, 0, y, z)];
      unsigned count = row[0];
      for (std::size_t x = 1; x < width_; ++x)
      {
        count += row[x] > row[x - 1] ? 1 : 0;
      }
      rowStarts[z * height + y + 1] = count;
    });
  std::partial_sum(rowStarts.begin(), rowStarts.end(), rowStarts.begin());
  runs.resize(rowStarts.back());
  parents_.resize(runs.size());

  // A slab's unions touch only its own runs. The slabs are joined afterwards.
  const std::size_t rows = rowStarts.size() - 1;
  const std::size_t slabRows = height * (1 + size[2] / threads.Count());
  threads.ForRanges((rows + slabRows - 1) / slabRows, 1,
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t row = begin * slabRows; row < std::min(rows, end * slabRows); ++row)
      {
        FindRuns(mask, row);
        if (row % height > 0)
        {
          Join(row, 1);
        }
        if (row % slabRows >= height)
        {
          Join(row, height);
        }
      }
    });
  for (std::size_t first = slabRows; first < rows; first += slabRows)
  {
    for (std::size_t row = first; row < first + height; ++row)
    {
      Join(row, height);
    }
  }

  for (std::size_t i = 0; i < runs.size(); ++i)
  {
    Run& run = runs[i];
    if (parents_[i] == i)
    {
      run.part = sizes.size();
      sizes.push_back(0);
    }
    else
    {
      run.part = runs[parents_[i]].part;
    }
    sizes[run.part] += run.end - run.begin;
  }
  decltype(parents_)().swap(parents_);
}

void Components::ClearOthers(const std::vector<std::uint8_t>& keep, Mask& mask) const
{
  for (const Run& run : runs)
  {
    if (keep[run.part] == 0)
    {
      std::memset(&mask[run.begin], 0, run.end - run.begin);
    }
  }
}

}
