// Moves capacities into a FlowGraph, runs rounds until the flow is maximal, and reads the cut.
#pragma once

#include "Core/Grid.h"
#include "Segmentation/Cut/Edges.h"
#include "Segmentation/Cut/Rounds.h"
#include "Segmentation/Cut/Rows.h"
#include "Segmentation/Cut/SourceSide.h"

#include <atomic>
#include <utility>
#include <vector>

namespace voxelcut
{

/// Between two cuts, the excess and the heights are of no use.
constexpr std::size_t SpareBytesPerVoxel = 2 * sizeof(std::int32_t);

// Members that hold a VOXELCUT_LAMBDA are public because nvcc demands it.
template <class Executor>
class TiledCut : public GridCut
{
public:
  /// How many voxels of a row a thread takes at once.
  static constexpr int Width = Executor::Lanes == 1 ? TileSide : 1;

  explicit TiledCut(const ExecutionOptions& options)
    : executor_(options)
  {
  }

  void Reserve(const std::array<int, 3>& size) override
  {
    const typename Executor::Scope scope(executor_);
    hasLinks_ = false;
    Allocate(size);
  }

  void SetLinks(
    const std::array<int, 3>& size, const LinkRows& links, const Progress& progress) override
  {
    const typename Executor::Scope scope(executor_);
    Reserve(size);
    for (int axis = 0; axis < 3; ++axis)
    {
      const auto checked = [&](int y, int z, std::uint16_t* row)
      {
        links(axis, y, z, row);
        std::fill(row + LinksInRow(size, axis, y, z), row + size[0], 0);
        int allBits = 0;
        for (int x = 0; x < size[0]; ++x)
        {
          allBits |= row[x];
        }
        if (allBits > MaxLink)
        {
          throw InvalidInput(Message("A link has capacity ", *std::max_element(row, row + size[0]),
            ". Scale the capacities down to ", MaxLink, " at the most."));
        }
      };
      UploadRows(
        graph_.Residual(0, 2 * axis), checked, progress.Part(axis / 3.0, (axis + 1) / 3.0));
    }
    AdoptLinks();
  }

  /// For passes that write the capacities themselves, after Reserve.
  Executor& GetExecutor() { return executor_; }
  const FlowGraph& Graph() const { return graph_; }

  /// Of the last cut, where the executor can read it.
  SourceSide Side() const { return { graph_.results, graph_.tiles }; }

  /// SpareBytesPerVoxel for all voxels of the tiles, until the next cut.
  std::byte* SpareRoom() const { return memory_.Data(); }

  /// Once the graph has its links along +x, +y and +z, and zeros for those that leave the grid.
  void AdoptLinks()
  {
    const FlowGraph graph = graph_;
    ForVoxels([=] VOXELCUT_LAMBDA(int tile, int begin, int end)
      { MirrorLinks<Width>(graph, tile, begin, end); });
    hasLinks_ = true;
    hasFlow_ = false;
  }

  std::int64_t Solve(
    const TerminalRows& terminals, std::uint8_t* sourceSide, const Progress& progress) override
  {
    if (!hasLinks_)
    {
      throw InvalidInput("The cut has no graph. Call SetLinks first.");
    }
    const typename Executor::Scope scope(executor_);
    std::atomic<std::int64_t> supply = 0;
    const auto clamped = [&](int y, int z, std::int32_t* row)
    {
      terminals(y, z, row);
      return ClampTerminals(row, graph_.tiles.x * TileSide);
    };
    UploadRows(graph_.excess, clamped, progress.Part(0, 0.1), &supply);
    const std::int64_t left = SolveGraph(progress);
    sourceSide != nullptr ? ReadSide(sourceSide) : void();
    return supply - left;
  }

  /// Once its `excess` holds the terminals, within MaxTerminal. Returns what the source has left.
  std::int64_t SolveGraph(const Progress& progress)
  {
    const FlowGraph graph = graph_;
    if (std::exchange(hasFlow_, true))
    {
      ForVoxels([=] VOXELCUT_LAMBDA(int tile, int begin, int end)
        { SubtractOutflow<Width>(graph, tile, begin, end); });
    }
    Saturate(progress.Part(0.1, 0.9));
    MarkAllStale();
    FindSourceSide(executor_, graph_, progress.Part(0.9, 1));
    const auto memory = executor_.ScratchCopy(std::uint64_t{});
    std::uint64_t* left = memory.Data();
    executor_.ForEach(graph.tileCount,
      [=] VOXELCUT_LAMBDA(std::size_t tile)
      {
        const std::int32_t excess = graph.results[tile].excess;
        excess != 0 ? AtomicAdd(*left, static_cast<std::uint64_t>(excess)) : void();
      });
    return static_cast<std::int64_t>(executor_.Read(left));
  }

  MemoryPeaks Peaks() const override { return executor_.Peaks(); }

  void MarkAllStale()
  {
    std::uint32_t* flags = graph_.flags;
    executor_.ForEach(graph_.tileCount, [=] VOXELCUT_LAMBDA(std::size_t i) { flags[i] = Stale; });
  }

  /// Calls function(tile, begin, end) for all voxels: a tile at a time on a CPU, one on a GPU.
  template <class Function>
  void ForVoxels(const Function& function)
  {
    constexpr int Share = Executor::Lanes == 1 ? TileVoxels : 1;
    executor_.ForEach(
      FlowGraph::First(graph_.tileCount) / Share,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        const auto begin = static_cast<int>(i * Share % TileVoxels);
        function(static_cast<int>(i * Share / TileVoxels), begin, begin + Share);
      },
      8);
  }

private:
  void Allocate(const std::array<int, 3>& size)
  {
    const double voxels = (size[0] + 7.0) * (size[1] + 7.0) * (size[2] + 7.0);
    if (*std::min_element(size.begin(), size.end()) < 1 || voxels > 0x1p39)
    {
      throw InvalidInput(
        Message("A grid of ", SizeText(size), " cannot be cut. Give it from 1 to 2^39 voxels."));
    }
    if (memory_.Data() != nullptr && size == size_)
    {
      return;
    }
    memory_ = {};
    memory_ = executor_.template Resident<std::byte>(BytesNeeded(size));
    executor_.TrimResident();
    size_ = size;
    graph_.tiles = { TilesFor(size[0]), TilesFor(size[1]), TilesFor(size[2]) };
    graph_.tileCount = graph_.tiles.x * graph_.tiles.y * graph_.tiles.z;
    const auto tiles = static_cast<std::size_t>(graph_.tileCount);
    std::byte* next = memory_.Data();
    const auto carve = [&](auto*& array, std::size_t count)
    {
      array = reinterpret_cast<std::remove_reference_t<decltype(array)>>(next);
      next += count * sizeof(*array);
    };
    // These two come first, as the spare room.
    carve(graph_.excess, tiles * TileVoxels);
    carve(graph_.height, tiles * TileVoxels);
    carve(graph_.residual, tiles * TileVoxels * Directions);
    carve(graph_.flags, tiles);
    carve(graph_.lists, tiles * StepQueue::Lists);
    carve(graph_.results, tiles);
    carve(graph_.queue, 1);
  }

  /// Visits the 64 rows of voxels of one row of tiles, as visit(y, z, row within the tile).
  template <class Visit>
  void ForRowsOf(std::size_t tileRow, const Visit& visit) const
  {
    for (int row = 0; row < TileSide * TileSide; ++row)
    {
      visit(static_cast<int>(tileRow % graph_.tiles.y) * TileSide + row % TileSide,
        static_cast<int>(tileRow / graph_.tiles.y) * TileSide + row / TileSide, row);
    }
  }

  /// Fills an array of the graph, with zeros past the grid. `source` gets rows that are padded with
  /// zeros to whole tiles, and what it returns, if anything, is added up.
  template <class T, class Source>
  void UploadRows(T* array, const Source& source, const Progress& progress,
    std::atomic<std::int64_t>* total = nullptr)
  {
    const std::size_t perTileRow = FlowGraph::First(graph_.tiles.x);
    const auto fillTileRow = [&](std::size_t tileRow, T* tiles)
    {
      // Eight rows at a time, so that each tile is written in whole cache lines.
      const int across = graph_.tiles.x;
      std::vector<T> slice(across * TileSide * TileSide);
      std::int64_t sum = 0;
      ForRowsOf(tileRow,
        [&](int y, int z, int row)
        {
          T* values = &slice[row % TileSide * across * TileSide];
          if (y >= size_[1] || z >= size_[2])
          {
            std::fill_n(values, size_[0], 0);
          }
          else if constexpr (std::is_void_v<decltype(source(y, z, values))>)
          {
            source(y, z, values);
          }
          else
          {
            sum += source(y, z, values);
          }
          if (row % TileSide == TileSide - 1)
          {
            SpreadOverTiles(
              slice.data(), sizeof(T), across, tiles + (row + 1 - TileSide) * TileSide);
          }
        });
      FinishSpreading();
      if (total != nullptr)
      {
        *total += sum;
      }
    };
    const auto fill = [&](std::size_t first, std::size_t last, void* target)
    {
      for (std::size_t i = first; i < last; ++i)
      {
        fillTileRow(i, static_cast<T*>(target) + (i - first) * perTileRow);
      }
    };
    executor_.Upload(
      array, graph_.tileCount / graph_.tiles.x, perTileRow * sizeof(T), fill, progress);
  }

  /// Short paths come first, under a ceiling that rises: most flow crosses only a few voxels, and
  /// the inside of a large object is then never touched.
  void Saturate(const Progress& progress)
  {
    MarkAllStale();
    std::int32_t ceiling = 8;
    for (std::size_t round = 1;; ++round)
    {
      const int steps = std::min(24, 2 + ceiling / 4);
      // How many rounds there will be is not known.
      const double done = 1 - 20.0 / (20.0 + static_cast<double>(round));
      const RoundReport report =
        RunRound(executor_, graph_, ceiling, steps, progress.Part(done, done));
      if (report.activeTiles == 0 && report.tilesAtCeiling == 0)
      {
        return;
      }
      if (report.tilesAtCeiling != 0)
      {
        const std::int64_t raised = std::int64_t{ ceiling } * (report.activeTiles == 0 ? 4 : 2);
        ceiling = static_cast<std::int32_t>(std::min<std::int64_t>(raised, Unreached));
      }
    }
  }

  void ReadSide(std::uint8_t* sourceSide)
  {
    std::vector<TileResult> results(graph_.tileCount);
    executor_.Read(graph_.results, results.size(), results.data());
    const SourceSide side = { results.data(), graph_.tiles };
    ForRows(executor_.HostThreads(), size_,
      [&](int y, int z) {
        side.WriteBytes({ 0, y, z }, size_[0], sourceSide + OffsetIn(size_, 0, y, z));
      });
  }

  Executor executor_;
  std::array<int, 3> size_{};
  Buffer<std::byte> memory_;
  FlowGraph graph_{};
  bool hasLinks_ = false;
  bool hasFlow_ = false;
};

}
