#include "Core/CpuExecutor.h"

#include "Core/HostMemory.h"
#include "Core/Portability.h"

#include <tbb/parallel_sort.h>

namespace voxelcut
{

CpuExecutor::CpuExecutor(const ExecutionOptions& options)
  : threads_(options.threads)
{
  const BlockPool::Source source = Limited(HostSource(), options.memoryLimit, "CPU");
  resident_ = std::make_shared<BlockPool>(source, 0, 0);
  scratch_ = std::make_shared<BlockPool>(source, 0.125);
}

std::shared_ptr<const void> CpuExecutor::Load(const Volume& volume, const Progress& progress)
{
  if (volume.stride == 1)
  {
    return { Block(), volume.data };
  }
  const Block packed = resident_->Acquire(volume.PackedBytes());
  threads_.PackSamples(volume, 0, volume.SampleCount(), packed.get());
  progress.Report();
  return packed;
}

Block CpuExecutor::Result(std::size_t bytes)
{
  resultPeak_ = std::max(resultPeak_, bytes);
  return HostResultPool().Acquire(bytes);
}

std::uint32_t CpuExecutor::ListSetBits(
  const std::uint32_t* words, std::size_t count, std::uint32_t* before, std::uint32_t* list)
{
  std::uint32_t total = 0;
  for (std::size_t i = 0; i < count; ++i)
  {
    before[i] = std::exchange(total, total + (words[i] == 0 ? 0 : PopCount(words[i])));
  }
  ForEach(
    count,
    [=](std::size_t i)
    { ListBitsOfWord(words[i], static_cast<std::uint32_t>(i), list + before[i]); },
    4096);
  return total;
}

void CpuExecutor::SortByKey(
  std::uint64_t* keys, std::uint32_t* values, std::size_t count, int /*keyBits*/)
{
  struct Entry
  {
    std::uint64_t key;
    std::uint32_t position;
    std::uint32_t value;
  };
  const Buffer<Entry> buffer = Scratch<Entry>(count);
  Entry* entries = buffer.Data();
  ForEach(count,
    [=](std::size_t i) {
      entries[i] = { keys[i], static_cast<std::uint32_t>(i), values[i] };
    });
  threads_.Run(
    [=]
    {
      tbb::parallel_sort(entries, entries + count,
        [](const Entry& a, const Entry& b)
        { return a.key != b.key ? a.key < b.key : a.position < b.position; });
    });
  ForEach(count,
    [=](std::size_t i)
    {
      keys[i] = entries[i].key;
      values[i] = entries[i].value;
    });
}

}
