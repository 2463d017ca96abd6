#include "Segmentation/Paste.h"

#include <cstring>

namespace voxelcut
{

void PasteMask(const Segmentation& segmentation, const Region& region, std::uint8_t* target,
  const Threads& threads)
{
  const Index3 size = region.Size();
  const Region& from = segmentation.region;
  ForRows(threads, size,
    [&](int y, int z)
    {
      std::uint8_t* row = target + OffsetIn(size, 0, y, z);
      std::memset(row, 0, size[0]);
      const Index3 first = { from.first[0], region.first[1] + y, region.first[2] + z };
      if (Contains(from, first))
      {
        std::memcpy(row + from.first[0] - region.first[0],
          &segmentation.mask[OffsetIn(from.Size(), Within(from, first))], from.Size()[0]);
      }
    });
}

}
