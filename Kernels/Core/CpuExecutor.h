// Runs shared per-element logic on the host's threads. CudaExecutor has the same interface.
#pragma once

#include "Core/BlockPool.h"
#include "Core/Execution.h"
#include "Core/Threads.h"

#include <cstring>
#include <numeric>
#include <utility>
#include <vector>

namespace voxelcut
{

class CpuExecutor
{
public:
  /// How many workers should share one short list.
  static constexpr unsigned Lanes = 1;
  /// How many independent tasks keep the hardware busy.
  static constexpr std::size_t Tasks = 512;

  explicit CpuExecutor(const ExecutionOptions& options);

  /// Holds whatever must be current on the calling thread while the executor is used.
  struct Scope
  {
    explicit Scope(const CpuExecutor& /*executor*/) {}
  };

  const Threads& HostThreads() const { return threads_; }
  static int Device() { return OnHost; }

  /// The samples, side by side, where the passes can read them. No copy unless they are strided.
  std::shared_ptr<const void> Load(const Volume& volume, const Progress& progress);

  /// Has `fill` write `count` items of `itemBytes` each for `target`. Several threads call it at
  /// once, each for some of the items.
  void Upload(void* target, std::size_t count, std::size_t itemBytes,
    const Threads::FillFunction& fill, const Progress& progress) const
  {
    threads_.Fill(target, 0, count, itemBytes, fill, progress);
  }

  static void Upload(
    void* target, const void* values, std::size_t bytes, const Progress& /*progress*/)
  {
    Copy(target, values, bytes);
  }

  /// The host's values, or null, where the passes can read them. That is in place here, so they
  /// must outlive the result.
  template <class T>
  Buffer<const T> Lent(const T* values, std::size_t /*count*/) const
  {
    return Buffer<const T>(Block(Block(), reinterpret_cast<std::byte*>(const_cast<T*>(values))));
  }

  template <class T>
  Buffer<T> Scratch(std::size_t count)
  {
    return Buffer<T>(scratch_->Acquire(count * sizeof(T)));
  }

  /// Like Scratch, for what is too large and too lasting to be given headroom.
  template <class T>
  Buffer<T> Resident(std::size_t count)
  {
    return Buffer<T>(resident_->Acquire(count * sizeof(T)));
  }

  template <class T>
  Buffer<T> ScratchCopy(const T& value)
  {
    Buffer<T> copy = Scratch<T>(1);
    *copy.Data() = value;
    return copy;
  }

  void TrimResident() { resident_->Trim(); }
  void TrimScratch() { scratch_->Trim(); }

  /// A block for the caller, for the passes to write.
  Block Result(std::size_t bytes);

  /// Calls function(i) for all i below `count`. A `grain` of calls makes a worthwhile task.
  template <class Function>
  void ForEach(std::size_t count, const Function& function, std::size_t grain = 8192)
  {
    threads_.ForEach(count, grain, function);
  }

  /// The same for calls that are long, and that each take a path of their own.
  template <class Function>
  void ForEachLong(std::size_t count, const Function& function, std::size_t grain)
  {
    ForEach(count, function, grain);
  }

  /// Replaces each value by the sum of those before it.
  template <class T>
  void ExclusiveScan(T* values, std::size_t count)
  {
    constexpr std::size_t Chunk = 32768;
    const auto at = [=](std::size_t chunk) { return values + std::min(count, chunk * Chunk); };
    std::vector<T> sums(count / Chunk + 1);
    ForEach(
      sums.size() - 1, [&](std::size_t i) { sums[i + 1] = std::accumulate(at(i), at(i + 1), T{}); },
      1);
    std::partial_sum(sums.begin(), sums.end(), sums.begin());
    ForEach(
      sums.size(),
      [&](std::size_t i)
      {
        T sum = sums[i];
        for (T *value = at(i), *end = at(i + 1); value != end; ++value)
        {
          sum = sum + std::exchange(*value, sum);
        }
      },
      1);
  }

  /// ExclusiveScan that returns the sum of all, and also writes it after the last value.
  template <class T>
  T ScanWithTotal(T* values, std::size_t count)
  {
    values[count] = {};
    ExclusiveScan(values, count + 1);
    return values[count];
  }

  /// Lists the positions of the set bits in `count` words, in order, and returns their number. Each
  /// word gets the number `before` it.
  std::uint32_t ListSetBits(
    const std::uint32_t* words, std::size_t count, std::uint32_t* before, std::uint32_t* list);

  /// A stable sort of `values` by `keys`, which are below 2^keyBits. The keys are sorted too.
  void SortByKey(std::uint64_t* keys, std::uint32_t* values, std::size_t count, int keyBits);

  /// Waits for the work so far, and fetches one of its values.
  template <class T>
  T Read(const T* value) const
  {
    return *value;
  }

  template <class T>
  void Read(const T* values, std::size_t count, T* host) const
  {
    std::copy_n(values, count, host);
  }

  static void Copy(void* to, const void* from, std::size_t bytes)
  {
    std::copy_n(static_cast<const std::byte*>(from), bytes, static_cast<std::byte*>(to));
  }

  void Fill(void* target, std::uint8_t byte, std::size_t bytes) const
  {
    threads_.Fill(target, 0, bytes, 1,
      [=](std::size_t begin, std::size_t end, void* share)
      { std::memset(share, byte, end - begin); });
  }

  void Wait() const {}

  MemoryPeaks Peaks() const
  {
    return { resident_->PeakBytes(), scratch_->PeakBytes(), resultPeak_ };
  }

private:
  Threads threads_;
  std::shared_ptr<BlockPool> resident_;
  std::shared_ptr<BlockPool> scratch_;
  std::size_t resultPeak_ = 0;
};

}
