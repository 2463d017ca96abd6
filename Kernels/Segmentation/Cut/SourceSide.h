// The source side of a cut, read from its tiles' results.
#pragma once

#include "Core/Grid.h"
#include "Segmentation/Cut/FlowGraph.h"

#include <cstring>

namespace voxelcut
{

/// The voxels of a tile that lie past the grid are never on it.
struct SourceSide
{
  const TileResult* results;
  Int3 tiles;

  /// Those of a row that lie in the tile with this number along x.
  VOXELCUT_HD unsigned Bits(int tile, int y, int z) const
  {
    return results[(z / TileSide * tiles.y + y / TileSide) * tiles.x + tile]
      .sourceRows[z % TileSide * TileSide + y % TileSide];
  }

  /// Writes 1 or 0 for `count` voxels of a row. They start with a tile, or lie within one.
  VOXELCUT_HD void WriteBytes(const Index3& first, int count, std::uint8_t* target) const
  {
    for (int done = 0; done < count; done += TileSide)
    {
      const int x = first[0] + done;
      const std::uint64_t bytes =
        SpreadBits(Bits(x / TileSide, first[1], first[2]) >> x % TileSide) >> 7;
      std::memcpy(target + done, &bytes, count - done < TileSide ? count - done : TileSide);
    }
  }

  /// Calls visit(begin, end) for each of a row's runs.
  template <class Visit>
  VOXELCUT_HD void operator()(int y, int z, const Visit& visit) const
  {
    int begin = 0;
    unsigned last = 0;
    for (int tile = 0; tile <= tiles.x; ++tile)
    {
      const unsigned bits = tile < tiles.x ? Bits(tile, y, z) : 0;
      for (unsigned edges = (bits ^ (bits << 1 | last)) & 0xffU; edges != 0; edges &= edges - 1)
      {
        const int x = tile * TileSide + LowestBit(edges);
        (bits >> x % TileSide & 1U) != 0 ? void(begin = x) : visit(begin, x);
      }
      last = bits >> (TileSide - 1);
    }
  }
};

}
