// Consecutive slices, which move up through a scan.
#pragma once

#include "Core/HostMemory.h"
#include "Formats/Scan.h"
#include "Isosurface/BrickGrid.h"

namespace voxelcut
{

class SliceWindow
{
public:
  SliceWindow(const ScanLayout& layout, std::size_t slices)
    : volume_{ nullptr, layout.type, { layout.size[0], layout.size[1], 1 } }
    , sliceBytes_(volume_.PackedBytes())
    , block_(HostBlock(slices * sliceBytes_))
  {
  }

  /// Neither end may move down, but fewer slices than were read may be asked for.
  template <class Read>
  Volume Show(const Interval& wanted, const Threads& threads, const Read& read)
  {
    // A slice at a time, so that no copy overlaps its source.
    for (int z = wanted.first; z < end_ && wanted.first > first_; ++z)
    {
      threads.PackSamples(Slices(z, 1), 0, sliceBytes_ / SizeOf(volume_.type),
        block_.get() + (z - wanted.first) * sliceBytes_);
    }
    first_ = wanted.first;
    if (wanted.last >= end_)
    {
      read(Slices(end_, wanted.last + 1 - end_), At(end_));
      end_ = wanted.last + 1;
    }
    ++volume_.revision[0];
    return Slices(first_, wanted.last + 1 - first_);
  }

private:
  std::byte* At(int z) const { return block_.get() + (z - first_) * sliceBytes_; }

  Volume Slices(int first, int count) const
  {
    Volume volume = volume_;
    volume.data = At(first);
    volume.size[2] = count;
    return volume;
  }

  Volume volume_;
  std::size_t sliceBytes_;
  Block block_;
  int first_ = 0;
  int end_ = 0;
};

}
