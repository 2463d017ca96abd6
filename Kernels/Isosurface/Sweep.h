// The work for one isovalue up to the point where its size is known.
#pragma once

#include "Isosurface/Index/BrickIndex.h"

namespace voxelcut
{

template <class Executor>
class Sweep
{
public:
  /// Asks the index, and lists its answer in brick order. That order, and no atomic's, decides the
  /// order of the output.
  void Search(Executor& executor, const BrickIndex<Executor>& index, const BrickGrid& grid,
    double isovalue, const Progress& progress)
  {
    const std::size_t words = MarkWords(grid.Count());
    marks_ = executor.template Scratch<std::uint32_t>(2 * words + grid.Count());
    std::uint32_t* marks = marks_.Data();
    std::uint32_t* before = marks + words;
    std::uint32_t* list = before + words;
    index.Mark(executor, isovalue, marks, progress);
    const std::uint32_t count = executor.ListSetBits(marks, words, before, list);
    active_ = { isovalue, count, list, marks, before, nullptr, nullptr };
  }

  /// Classifies the bricks found, and gives each its place in the output.
  Counts Count(Executor& executor, const BrickedVolume& volume, const CaseTable* table,
    const Progress& progress)
  {
    bits_ = executor.template Scratch<BrickBits>(active_.count);
    counts_ = executor.template Scratch<Counts>(active_.count + 1);
    active_.bits = bits_.Data();
    active_.counts = counts_.Data();
    Classify(executor, volume, active_, table, progress);
    return executor.ScanWithTotal(active_.counts, active_.count);
  }

  /// After Count: what the layers of bricks below `layer` make.
  Counts Before(Executor& executor, const BrickGrid& grid, int layer, const Counts& total) const
  {
    if (layer <= 0 || layer >= grid.z.bricks)
    {
      return layer <= 0 ? Counts{} : total;
    }
    const std::uint32_t brick = grid.Number({ 0, 0, layer });
    const std::uint64_t lower =
      executor.Read(active_.marks + brick / 32) & BitsBelow(static_cast<int>(brick % 32));
    return executor.Read(
      active_.counts + executor.Read(active_.marksBefore + brick / 32) + PopCount(lower));
  }

  const ActiveBricks& Active() const { return active_; }

private:
  ActiveBricks active_{};
  Buffer<std::uint32_t> marks_;
  Buffer<BrickBits> bits_;
  Buffer<Counts> counts_;
};

}
