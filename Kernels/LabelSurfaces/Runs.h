// A label map as runs along x. That takes memory by its surface and not by its volume, and is all
// that goes to a GPU.
#pragma once

#include "Core/Grid.h"
#include "Core/Portability.h"

namespace voxelcut::labels
{

/// Labels are numbered from 1 in the order of their values.
constexpr std::uint32_t Background = 0;

/// A row has this label from `x` on. Every row starts and ends as background.
struct Change
{
  std::int32_t x;
  std::uint32_t label;
};

/// Cells in a row that have the same eight labels.
struct CellRun
{
  int x, count;
  std::uint32_t labels[8];
  /// The run of each voxel, named by the change that ends it. Those between rows are background.
  std::uint32_t runs[8];
};

/// Cell (x, y, z) lies between the voxels (x - 1, y - 1, z - 1) and (x, y, z).
struct RunView
{
  const Change* changes;
  const std::uint32_t* rowStarts;
  Int3 size;

  VOXELCUT_HD std::size_t CellRows() const { return std::size_t{ 1U + size.y } * (1U + size.z); }

  /// Calls visit(CellRun) for the cells of a row that have more than one label, in order.
  template <class Visit>
  VOXELCUT_HD void ForCells(std::uint32_t cellRow, const Visit& visit) const
  {
    std::uint32_t next[4];
    std::uint32_t end[4];
    int nextX[4];
    VOXELCUT_UNROLL
    for (int i = 0; i < 4; ++i)
    {
      const int y = static_cast<int>(cellRow % (size.y + 1U)) - 1 + (i & 1);
      const int z = static_cast<int>(cellRow / (size.y + 1U)) - 1 + i / 2;
      const bool exists = y >= 0 && y < size.y && z >= 0 && z < size.z;
      next[i] = exists ? rowStarts[std::int64_t{ z } * size.y + y] : 0;
      end[i] = exists ? rowStarts[std::int64_t{ z } * size.y + y + 1] : 0;
      nextX[i] = next[i] < end[i] ? changes[next[i]].x : INT32_MAX;
    }
    const auto least = [](int a, int b) { return a < b ? a : b; };
    CellRun run = { -1, 1, {}, { 0, next[0], 0, next[1], 0, next[2], 0, next[3] } };
    for (int x = 0; (x = least(least(nextX[0], nextX[1]), least(nextX[2], nextX[3]))) != INT32_MAX;)
    {
      VOXELCUT_UNROLL
      for (int i = 0; i < 8; i += 2)
      {
        run.labels[i] = run.labels[i + 1];
        run.runs[i] = run.runs[i + 1];
      }
      run.count = x - ++run.x;
      if (run.count > 0 &&
        ((run.labels[0] ^ run.labels[2]) | (run.labels[0] ^ run.labels[4]) |
          (run.labels[0] ^ run.labels[6])) != 0)
      {
        visit(run);
      }
      VOXELCUT_UNROLL
      for (int i = 0; i < 4; ++i)
      {
        if (nextX[i] == x)
        {
          run.labels[2 * i + 1] = changes[next[i]].label;
          run.runs[2 * i + 1] = ++next[i];
          nextX[i] = next[i] < end[i] ? changes[next[i]].x : INT32_MAX;
        }
      }
      run.x = x;
      run.count = 1;
      visit(run);
    }
  }
};

struct Runs
{
  Index3 size{};
  PooledVector<Change> changes;
  PooledVector<std::uint32_t> rowStarts; ///< And then the end.
  std::vector<std::int64_t> values;      ///< Of each label, the background's first.
  std::vector<std::uint64_t> voxels;     ///< The same, but 0 for the background.

  RunView View() const
  {
    return { changes.data(), rowStarts.data(), { size[0], size[1], size[2] } };
  }

  /// Writes each voxel of some slices as the value that `ofLabels` has for its label.
  template <class T>
  void Paint(const T* ofLabels, int firstSlice, int lastSlice, T* painted) const
  {
    const Index3 part = { size[0], size[1], lastSlice + 1 - firstSlice };
    ForRows(Threads(), part,
      [&](int y, int z)
      {
        T* row = painted + OffsetIn(part, 0, y, z);
        const std::size_t number = OffsetIn({ 1, size[1], 0 }, 0, y, firstSlice + z);
        Change last = { 0, Background };
        for (std::uint32_t i = rowStarts[number]; i < rowStarts[number + 1]; ++i)
        {
          std::fill(row + last.x, row + changes[i].x, ofLabels[last.label]);
          last = changes[i];
        }
        std::fill(row + last.x, row + size[0], ofLabels[Background]);
      });
  }
};

}
