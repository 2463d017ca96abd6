// Parallel loops on the host.
#pragma once

#include "Core/Progress.h"
#include "Core/Volume.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>

namespace voxelcut
{

/// Copies the samples from `begin` up to `end` side by side into `target`, on this thread.
void PackSamples(const Volume& volume, std::size_t begin, std::size_t end, void* target);

class Threads
{
public:
  /// At most `count` threads, or every core if it is 0. The limits of the cgroup and of the current
  /// job hold too.
  explicit Threads(int count = 0);
  ~Threads();
  Threads(const Threads&) = delete;
  Threads& operator=(const Threads&) = delete;

  /// How many threads there are with this limit.
  static int CountFor(int limit);

  int Count() const;

  using RangeFunction = std::function<void(std::size_t begin, std::size_t end)>;

  using FillFunction = std::function<void(std::size_t begin, std::size_t end, void* target)>;

  /// Covers [0, count) with ranges of about `grain` items or more. A grain should be worth some
  /// tens of microseconds. Throws Aborted, between ranges, if the current job should stop.
  void ForRanges(std::size_t count, std::size_t grain, const RangeFunction& function,
    const Progress& progress = {}) const;

  /// Calls function(i) for all i below `count`, in such ranges.
  template <class Function>
  void ForEach(std::size_t count, std::size_t grain, const Function& function,
    const Progress& progress = {}) const
  {
    ForRanges(
      count, grain,
      [&](std::size_t begin, std::size_t end)
      {
        for (std::size_t i = begin; i < end; ++i)
        {
          function(i);
        }
      },
      progress);
  }

  /// Runs oneTBB algorithms within this thread limit.
  void Run(const std::function<void()>& function) const;

  /// Writes generator(i) to every target[i].
  template <class T, class Generator>
  void Generate(T* target, std::size_t count, const Generator& generator) const
  {
    ForRanges(count, (std::size_t{ 1 } << 19) / sizeof(T),
      [&](std::size_t begin, std::size_t end)
      {
        // Copies, which no store of bytes can be taken to change.
        T* const values = target;
        const Generator generate = generator;
        for (std::size_t i = begin; i < end; ++i)
        {
          values[i] = generate(i);
        }
      });
  }

  /// Shares out the items from `first` up to `last`, which lie side by side from `target` on.
  void Fill(void* target, std::size_t first, std::size_t last, std::size_t itemBytes,
    const FillFunction& fill, const Progress& progress = {}) const;

  /// Copies `count` samples, starting with sample `first`, side by side into `target`.
  void PackSamples(const Volume& volume, std::size_t first, std::size_t count, void* target) const;

private:
  /// These, or the current job's.
  const Threads& InForce() const;

  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}
