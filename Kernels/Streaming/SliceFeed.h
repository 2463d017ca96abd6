// Reads a scan ahead on a thread of its own, and hands out its slices in order, filtered if wanted.
#pragma once

#include "Core/BlockPool.h"
#include "Denoise/Median.h"
#include "Formats/Scan.h"

#include <deque>
#include <future>

namespace voxelcut
{

class SliceFeed
{
public:
  struct Settings
  {
    int time = 0;
    int component = 0;
    std::optional<MedianRequest> median;
    int chunkSlices = 1;
    int chunksAhead = 1; ///< Being read or waiting, besides the one in use.
  };

  SliceFeed(Scan& scan, const Settings& settings, const ExecutionOptions& options);
  ~SliceFeed();
  SliceFeed(const SliceFeed&) = delete;
  SliceFeed& operator=(const SliceFeed&) = delete;

  /// Writes one component of the next `count` slices. Throws what reading them threw.
  void Take(int count, std::byte* target, StageClock& clock, const Progress& progress);

  /// Of the last median.
  const ExecutionReport& Report() const { return median_.Report(); }

private:
  /// Slices, with those around them that the median reaches.
  struct Chunk
  {
    Region region;
    Block samples;
  };

  void ReadAhead();
  Chunk ReadChunk(int first);

  Scan& scan_;
  Settings settings_;
  Threads threads_;
  MedianFilter median_;
  std::shared_ptr<BlockPool> pool_;
  int taken_ = 0;
  int requested_ = 0;
  std::atomic<bool> stopped_ = false;
  Block overlap_; // The last slices read, which the next chunk starts with.
  Region overlapRegion_ = { {}, { -1, -1, -1 } };
  std::deque<std::shared_future<Chunk>> chunks_;
};

}
