#include "Core/Threads.h"

#include "Core/JobScope.h"
#include "Core/Machine.h"

#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cstring>

namespace voxelcut
{
namespace
{
// Long enough to keep every core busy, short enough for an abort to feel prompt.
constexpr std::size_t GrainsBetweenReports = 4096;

int AllowedByTbb()
{
  return static_cast<int>(
    tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

}

struct Threads::Arena : tbb::task_arena
{
  using tbb::task_arena::task_arena;
};

Threads::Threads(int count)
{
  if (count > 0 || CountFor(0) < AllowedByTbb())
  {
    arena_ = std::make_unique<Arena>(CountFor(count));
  }
}

int Threads::CountFor(int limit)
{
  return std::min({ limit > 0 ? limit : INT_MAX, AllowedByTbb(), OwnCgroupLimits().cores });
}

int Threads::Count() const
{
  const Threads& threads = InForce();
  return threads.arena_ ? threads.arena_->max_concurrency() : CountFor(0);
}

const Threads& Threads::InForce() const
{
  const JobScope* job = JobScope::Current();
  const Threads* shared = job != nullptr ? job->LimitedThreads() : nullptr;
  const bool isTighter =
    shared == nullptr || (arena_ && arena_->max_concurrency() < shared->arena_->max_concurrency());
  return isTighter ? *this : *shared;
}

Threads::~Threads() = default;

void Threads::Run(const std::function<void()>& function) const
{
  if (Arena* arena = InForce().arena_.get())
  {
    arena->execute(function);
  }
  else
  {
    // While it waits, the caller must not pick up an unrelated task of the host program.
    tbb::this_task_arena::isolate(function);
  }
}

void Threads::ForRanges(std::size_t count, std::size_t grain, const RangeFunction& function,
  const Progress& progress) const
{
  using Range = tbb::blocked_range<std::size_t>;
  const auto runRange = [&function, job = JobScope::Current()](const Range& range)
  {
    const JobScope::Member member(job);
    JobScope::Pulse();
    function(range.begin(), range.end());
  };
  for (std::size_t begin = 0; begin < count;)
  {
    const std::size_t end = std::min(count, begin + grain * GrainsBetweenReports);
    if (end - begin <= grain)
    {
      runRange(Range(begin, end));
    }
    else
    {
      Run([&] { tbb::parallel_for(Range(begin, end, grain), runRange); });
    }
    progress.Report(end, count);
    begin = end;
  }
}

void Threads::Fill(void* target, std::size_t first, std::size_t last, std::size_t itemBytes,
  const FillFunction& fill, const Progress& progress) const
{
  ForRanges(
    last - first, std::max<std::size_t>(1, 65536 / itemBytes),
    [&](std::size_t begin, std::size_t end)
    { fill(first + begin, first + end, static_cast<std::byte*>(target) + begin * itemBytes); },
    progress);
}

void Threads::PackSamples(
  const Volume& volume, std::size_t first, std::size_t count, void* target) const
{
  Fill(target, first, first + count, SizeOf(volume.type),
    [&](std::size_t begin, std::size_t end, void* share)
    { voxelcut::PackSamples(volume, begin, end, share); });
}

void PackSamples(const Volume& volume, std::size_t begin, std::size_t end, void* target)
{
  const auto stride = static_cast<std::size_t>(volume.stride);
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      const T* from = static_cast<const T*>(volume.data) + begin * stride;
      if (stride == 1)
      {
        std::memcpy(target, from, (end - begin) * sizeof(T));
        return;
      }
      for (T *to = static_cast<T*>(target), *last = to + (end - begin); to != last; from += stride)
      {
        *to++ = *from;
      }
    });
}

}
