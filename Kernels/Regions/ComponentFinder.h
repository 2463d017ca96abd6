// Finds a mask's Components on either executor, with a worker for each row.
#pragma once

#include "Core/UnionFind.h"
#include "Regions/Components.h"

namespace voxelcut
{

/// A run, and its parent while parts are joined.
constexpr std::size_t BytesPerRun = sizeof(Components::Run) + sizeof(std::uint32_t);
constexpr std::size_t BytesPerRowOfRuns = 2 * sizeof(std::size_t);

/// The runs, where an executor can read them.
struct RunTable
{
  Index3 size;
  std::size_t* rowStarts;
  Components::Run* runs;

  VOXELCUT_HD std::size_t Rows() const { return static_cast<std::size_t>(size[1]) * size[2]; }
  VOXELCUT_HD int Y(std::size_t row) const { return static_cast<int>(row % size[1]); }
  VOXELCUT_HD int Z(std::size_t row) const { return static_cast<int>(row / size[1]); }

  /// Joins the runs of a row to those of an earlier one that they touch.
  VOXELCUT_HD void Join(
    std::size_t row, std::size_t earlier, const UnionFind<std::uint32_t>& sets) const
  {
    auto run = static_cast<std::uint32_t>(rowStarts[row]);
    auto other = static_cast<std::uint32_t>(rowStarts[earlier]);
    while (run < rowStarts[row + 1] && other < rowStarts[earlier + 1])
    {
      if (runs[run].begin < runs[other].end && runs[other].begin < runs[run].end)
      {
        sets.Join(run, other);
      }
      ++(runs[run].end < runs[other].end ? run : other);
    }
  }

  /// Adds valueOf(run) to each part's sum. Most runs of a row are of one part, and share the add.
  template <class ValueOf>
  VOXELCUT_HD void AddUp(std::size_t row, std::uint64_t* sums, const ValueOf& valueOf) const
  {
    std::uint64_t sum = 0;
    for (std::size_t i = rowStarts[row]; i < rowStarts[row + 1]; ++i)
    {
      sum += valueOf(runs[i]);
      if (sum != 0 && (i + 1 == rowStarts[row + 1] || runs[i + 1].part != runs[i].part))
      {
        AtomicAdd(sums[runs[i].part], sum);
        sum = 0;
      }
    }
  }
};

inline namespace VOXELCUT_PER_COMPILER
{

/// `runsOfRow(y, z, visit)` calls visit(begin, end) for each run of a row, in order.
template <class Executor>
class ComponentFinder
{
public:
  explicit ComponentFinder(Executor& executor)
    : executor_(executor)
  {
  }

  /// Of the last call of Find or Load.
  const RunTable& Table() const { return table_; }

  template <class RunsOfRow>
  std::size_t CountRuns(const Index3& size, const RunsOfRow& runsOfRow)
  {
    const RunTable table = Start(size);
    ForRows(
      [=] VOXELCUT_LAMBDA(std::size_t row)
      {
        std::size_t count = 0;
        runsOfRow(table.Y(row), table.Z(row), [&](int /*begin*/, int /*end*/) { ++count; });
        table.rowStarts[row] = count;
      });
    runs_ = executor_.ScanWithTotal(table.rowStarts, table.Rows());
    if (runs_ > UINT32_MAX)
    {
      throw InvalidInput("The mask has over 2^32 runs of voxels. Give a smaller region.");
    }
    return runs_;
  }

  /// After CountRuns. `room` has BytesPerRun for each run, where the executor runs.
  template <class RunsOfRow>
  Components Find(const RunsOfRow& runsOfRow, std::byte* room)
  {
    table_.runs = reinterpret_cast<Components::Run*>(room);
    const RunTable table = table_;
    auto* parents = reinterpret_cast<std::uint32_t*>(table.runs + runs_);
    ForRows(
      [=] VOXELCUT_LAMBDA(std::size_t row)
      {
        auto run = static_cast<std::uint32_t>(table.rowStarts[row]);
        runsOfRow(table.Y(row), table.Z(row),
          [&](int begin, int end)
          {
            table.runs[run] = { begin, end, 0 };
            parents[run] = run;
            ++run;
          });
      });
    ForRows(
      [=] VOXELCUT_LAMBDA(std::size_t row)
      {
        table.Y(row) > 0 ? table.Join(row, row - 1, UnionFind(parents)) : void();
        table.Z(row) > 0 ? table.Join(row, row - table.size[1], UnionFind(parents)) : void();
      });
    const std::size_t parts = NumberParts(parents);
    Components found = { table.size, PooledVector<Components::Run>(runs_),
      PooledVector<std::size_t>(table.Rows() + 1),
      Sums(parts,
        [] VOXELCUT_LAMBDA(const Components::Run& run, int /*y*/, int /*z*/)
        { return run.end - run.begin; }) };
    executor_.Read(table.runs, runs_, found.runs.data());
    executor_.Read(table.rowStarts, found.rowStarts.size(), found.rowStarts.data());
    return found;
  }

  /// Takes up parts that were found earlier.
  void Load(const Components& parts, std::byte* room)
  {
    Start(parts.size);
    table_.runs = reinterpret_cast<Components::Run*>(room);
    executor_.Upload(room, parts.runs.data(), parts.runs.size() * sizeof(Components::Run), {});
    executor_.Upload(
      table_.rowStarts, parts.rowStarts.data(), parts.rowStarts.size() * sizeof(std::size_t), {});
  }

  /// For each part, the sum of valueOf(run, y, z) over its runs.
  template <class ValueOf>
  std::vector<std::uint64_t> Sums(std::size_t parts, const ValueOf& valueOf)
  {
    const RunTable table = table_;
    const auto memory = ScratchZeros<std::uint64_t>(executor_, parts);
    std::uint64_t* sums = memory.Data();
    ForRows(
      [=] VOXELCUT_LAMBDA(std::size_t row)
      {
        table.AddUp(row, sums,
          [&](const Components::Run& run) { return valueOf(run, table.Y(row), table.Z(row)); });
      });
    std::vector<std::uint64_t> found(parts);
    executor_.Read(sums, parts, found.data());
    return found;
  }

  template <class Function>
  void ForRows(const Function& function)
  {
    executor_.ForEach(table_.Rows(), function, 512);
  }

  // CUDA wants the functions around its lambdas public.
  std::size_t NumberParts(std::uint32_t* parents)
  {
    const RunTable table = table_;
    const auto memory = executor_.template Scratch<std::size_t>(table.Rows() + 1);
    std::size_t* firstParts = memory.Data();
    ForRows(
      [=] VOXELCUT_LAMBDA(std::size_t row)
      {
        firstParts[row] = 0;
        for (std::size_t run = table.rowStarts[row]; run < table.rowStarts[row + 1]; ++run)
        {
          UnionFind(parents).Flatten(static_cast<std::uint32_t>(run));
          firstParts[row] += AtomicLoad(parents[run]) == run ? 1 : 0;
        }
      });
    const std::size_t parts = executor_.ScanWithTotal(firstParts, table.Rows());
    ForRows(
      [=] VOXELCUT_LAMBDA(std::size_t row)
      {
        auto part = static_cast<std::uint32_t>(firstParts[row]);
        for (std::size_t run = table.rowStarts[row]; run < table.rowStarts[row + 1]; ++run)
        {
          table.runs[run].part = parents[run] == run ? part++ : 0;
        }
      });
    executor_.ForEach(runs_,
      [=] VOXELCUT_LAMBDA(std::size_t run)
      {
        if (parents[run] != run)
        {
          table.runs[run].part = table.runs[parents[run]].part;
        }
      });
    return parts;
  }

private:
  RunTable Start(const Index3& size)
  {
    table_ = { size, nullptr, nullptr };
    rowStarts_ = {};
    rowStarts_ = executor_.template Scratch<std::size_t>(table_.Rows() + 1);
    table_.rowStarts = rowStarts_.Data();
    return table_;
  }

  Executor& executor_;
  Buffer<std::size_t> rowStarts_;
  RunTable table_{};
  std::size_t runs_ = 0;
};

}
}
