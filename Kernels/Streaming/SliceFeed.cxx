#include "Streaming/SliceFeed.h"

#include "Core/HostMemory.h"
#include "Core/JobScope.h"

namespace voxelcut
{

SliceFeed::SliceFeed(Scan& scan, const Settings& settings, const ExecutionOptions& options)
  : scan_(scan)
  , settings_(settings)
  , threads_(options.threads)
  , pool_(std::make_shared<BlockPool>(HostSource(), 0))
{
  median_.SetOptions(options);
  ReadAhead();
}

SliceFeed::~SliceFeed()
{
  stopped_ = true;
  for (const auto& chunk : chunks_)
  {
    chunk.wait();
  }
}

void SliceFeed::ReadAhead()
{
  while (requested_ < scan_.Layout().size[2] &&
    chunks_.size() <= static_cast<std::size_t>(settings_.chunksAhead))
  {
    chunks_.emplace_back(JobScope::Start(
      [this, first = requested_,
        previous = chunks_.empty() ? std::shared_future<Chunk>() : chunks_.back()]() mutable
      {
        if (previous.valid())
        {
          std::exchange(previous, {}).get();
        }
        return ReadChunk(first);
      }));
    requested_ += settings_.chunkSlices;
  }
}

SliceFeed::Chunk SliceFeed::ReadChunk(int first)
{
  if (stopped_)
  {
    throw Aborted();
  }
  const ScanLayout& layout = scan_.Layout();
  const int reach = settings_.median ? settings_.median->Reach()[2] : 0;
  const std::size_t sliceBytes = layout.SliceBytes();
  Region region = AllOf(layout.size);
  region.first[2] = first;
  region.last[2] = first + settings_.chunkSlices - 1;
  const int most = std::min(layout.size[2], settings_.chunkSlices + 2 * reach);
  Chunk chunk = { Grown(region, { 0, 0, reach }, layout.size), pool_->Acquire(most * sliceBytes) };

  // Going back would have compressed data decoded from its start again.
  CopyShared(
    overlap_.get(), overlapRegion_, chunk.samples.get(), chunk.region, layout.VoxelBytes());
  Region unread = chunk.region;
  unread.first[2] = overlapRegion_.last[2] + 1;
  if (!IsEmpty(unread))
  {
    scan_.Read(unread, settings_.time,
      { chunk.samples.get() + (unread.first[2] - chunk.region.first[2]) * sliceBytes }, threads_,
      {});
  }
  overlapRegion_ = chunk.region;
  overlapRegion_.first[2] = chunk.region.last[2] + 1 - 2 * reach;
  overlap_ = overlap_ ? overlap_ : HostBlock(2 * reach * sliceBytes);
  CopyShared(
    chunk.samples.get(), chunk.region, overlap_.get(), overlapRegion_, layout.VoxelBytes());
  return chunk;
}

void SliceFeed::Take(int count, std::byte* target, StageClock& clock, const Progress& progress)
{
  const ScanLayout& layout = scan_.Layout();
  const std::size_t width = SizeOf(layout.type);
  for (const int end = taken_ + count; taken_ < end;)
  {
    const Chunk& chunk = JobScope::Await(chunks_.front());
    clock.Lap("read");
    const int chunkEnd = (taken_ / settings_.chunkSlices + 1) * settings_.chunkSlices;
    const Volume volume = { chunk.samples.get() + settings_.component * width, layout.type,
      chunk.region.Size(), layout.components };
    Region part = AllOf(volume.size);
    part.first[2] = taken_ - chunk.region.first[2];
    part.last[2] = std::min(end, chunkEnd) - 1 - chunk.region.first[2];
    if (settings_.median)
    {
      MedianRequest request = *settings_.median;
      request.region = part;
      median_.Apply(volume, request, target);
      clock.Lap("median");
    }
    else
    {
      threads_.PackSamples(
        volume, OffsetIn(volume.size, part.first), VoxelCount(part.Size()), target);
      clock.Lap("read");
    }
    target += VoxelCount(part.Size()) * width;
    taken_ += part.Size()[2];
    if (taken_ == chunkEnd)
    {
      chunks_.pop_front();
      ReadAhead();
    }
    progress.Report(taken_, layout.size[2]);
  }
}

}
