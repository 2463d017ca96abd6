// The residual graph, stored in tiles of 8 x 8 x 8 voxels, and the queue of tiles to work on.
//
// Tiles are coloured like a chessboard, and a step works on one colour. A tile then has the edges
// across its faces to itself, and its neighbours' heights stand still.
#pragma once

#include "Core/Portability.h"

#include <cstddef>

namespace voxelcut
{

constexpr int TileSide = 8;
constexpr int TileVoxels = TileSide * TileSide * TileSide;
/// +x, -x, +y, -y, +z, -z. The opposite of a direction is direction ^ 1.
constexpr int Directions = 6;
/// The height of a voxel with no path to a deficit that is shorter than the round's ceiling.
constexpr std::int32_t Unreached = 1 << 30;

inline int TilesFor(int voxels)
{
  return (voxels - 1) / TileSide + 1;
}

/// Whether the neighbour of a tile's voxel lies in the next tile.
VOXELCUT_HD bool LeavesTile(int voxel, int direction)
{
  return (voxel >> 3 * (direction / 2) & 7) == (direction % 2 == 0 ? 7 : 0);
}

/// The neighbour's place, in whichever tile it lies.
VOXELCUT_HD int NeighbourVoxel(int voxel, int direction)
{
  const int shift = 3 * (direction / 2);
  const int moved = (voxel >> shift) + (direction % 2 == 0 ? 1 : 7);
  return (voxel & ~(7 << shift)) | (moved & 7) << shift;
}

/// Voxel number `i`, from 0 to 63, of the face that looks along `direction`.
VOXELCUT_HD int FaceVoxel(int direction, int i)
{
  const int shift = 3 * (direction / 2);
  const int low = i & ((1 << shift) - 1);
  return low | (direction % 2 == 0 ? 7 : 0) << shift | (i - low) << 3;
}

/// A tile's heights are worked on in a copy with a halo of its neighbours' heights. With rows of
/// this length, a slice's voxels of one colour lie in 32 different banks of a GPU's shared memory.
constexpr int HaloRow = TileSide + 4;
constexpr int HaloSlice = HaloRow * (TileSide + 2);
constexpr int HaloVoxels = HaloSlice * (TileSide + 2);

VOXELCUT_HD int HaloPlace(int voxel)
{
  return ((voxel >> 6) + 1) * HaloSlice + ((voxel >> 3 & 7) + 1) * HaloRow + (voxel & 7) + 1;
}

VOXELCUT_HD int HaloStep(int direction)
{
  const int length = direction < 2 ? 1 : direction < 4 ? HaloRow : HaloSlice;
  return direction % 2 == 0 ? length : -length;
}

enum TileFlag : std::uint32_t
{
  Queued = 1,
  /// Its heights may be other than 0 at deficits and Unreached elsewhere.
  Stale = 2,
  /// It has excess that can reach a deficit.
  Active = 4,
  /// It has a voxel just under the ceiling, so longer paths may exist.
  AtCeiling = 8
};

/// What a round's relabel found.
struct RoundReport
{
  std::int32_t activeTiles;
  std::int32_t tilesAtCeiling;
};

/// The tiles of the next steps. Step s reads list s % 4, adds to the next two, and empties the
/// last.
struct StepQueue
{
  static constexpr int Lists = 4;
  std::int32_t lengths[Lists];
  RoundReport report;
};

/// What is read back for one tile.
struct TileResult
{
  std::uint8_t sourceRows[TileSide * TileSide]; ///< Bit x of row 8 * z + y.
  std::int32_t excess;
};

/// Says that flow went to the next tile, and whether it left excess there.
VOXELCUT_HD std::uint32_t FeedNews(int direction, bool overflows)
{
  return (overflows ? 3U : 1U) << 2 * direction;
}

struct FlowGraph
{
  Int3 tiles;
  int tileCount;
  std::int32_t* excess; ///< Negative for a deficit: capacity left to the sink.
  std::int32_t* height;
  std::uint16_t* residual;
  std::uint32_t* flags;
  std::int32_t* lists;
  StepQueue* queue;
  TileResult* results;

  VOXELCUT_HD static std::size_t First(int tile) { return std::size_t{ TileVoxels } * tile; }

  VOXELCUT_HD std::uint16_t* Residual(int tile, int direction) const
  {
    return residual + First(tileCount) * direction + First(tile);
  }

  VOXELCUT_HD Int3 Place(int tile) const
  {
    return { tile % tiles.x, tile / tiles.x % tiles.y, tile / tiles.x / tiles.y };
  }

  /// -1 past the grid.
  VOXELCUT_HD int NeighbourTile(int tile, int direction) const
  {
    const int axis = direction / 2;
    const int stride = axis == 0 ? 1 : axis == 1 ? tiles.x : tiles.x * tiles.y;
    const int count = axis == 0 ? tiles.x : axis == 1 ? tiles.y : tiles.z;
    const int step = direction % 2 == 0 ? 1 : -1;
    const int place = tile / stride % count + step;
    return place >= 0 && place < count ? tile + step * stride : -1;
  }

  VOXELCUT_HD int Colour(int tile) const
  {
    const Int3 place = Place(tile);
    return (place.x + place.y + place.z) & 1;
  }

  VOXELCUT_HD std::int32_t& Length(int step) const
  {
    return queue->lengths[step % StepQueue::Lists];
  }

  VOXELCUT_HD std::int32_t* List(int step) const
  {
    return lists + static_cast<std::size_t>(step % StepQueue::Lists) * tileCount;
  }

  /// `step` must have the tile's colour. Sets `moreFlags` too.
  VOXELCUT_HD void Enqueue(int tile, int step, std::uint32_t moreFlags = 0) const
  {
    if ((AtomicOr(flags[tile], Queued | moreFlags) & Queued) == 0)
    {
      List(step)[AtomicAdd(Length(step), 1)] = tile;
    }
  }

  /// After a relabel: counts the tile in the report, and queues it if it is active.
  VOXELCUT_HD void StartDischarge(int tile) const
  {
    if ((flags[tile] & AtCeiling) != 0)
    {
      AtomicAdd(queue->report.tilesAtCeiling, 1);
    }
    if ((flags[tile] & Active) != 0)
    {
      AtomicAdd(queue->report.activeTiles, 1);
      Enqueue(tile, Colour(tile));
    }
  }

  /// Tells the neighbour in `direction` of a discharge whose FeedNews were gathered in `fed`.
  VOXELCUT_HD void Notify(int neighbour, int direction, std::uint32_t fed, int step) const
  {
    const std::uint32_t news = fed >> 2 * direction & 3U;
    if (news == 3)
    {
      Enqueue(neighbour, step + 1, Stale);
    }
    else if (news != 0)
    {
      AtomicOr(flags[neighbour], Stale);
    }
  }

  VOXELCUT_HD void EndDischarge(int tile, int step, bool unfinished) const
  {
    flags[tile] = Stale;
    if (unfinished)
    {
      Enqueue(tile, step + 2);
    }
  }
};

inline std::size_t GraphBytes(std::size_t tiles)
{
  constexpr std::size_t PerVoxel = 2 * sizeof(std::int32_t) + Directions * sizeof(std::uint16_t);
  constexpr std::size_t PerTile =
    (1 + StepQueue::Lists) * sizeof(std::int32_t) + sizeof(TileResult);
  return tiles * (TileVoxels * PerVoxel + PerTile) + sizeof(StepQueue);
}

/// One visit to a voxel with excess: it rises just above its lowest open neighbour if it must, and
/// pushes downhill. `height` points into a copy with a halo; `send(direction, amount)` books a
/// push, which may be of 0. Returns the excess that is left.
template <class Residual, class Send>
VOXELCUT_HD std::int32_t DischargeVoxel(std::int32_t excess, std::int32_t* height,
  std::int32_t ceiling, const Residual& residual, const Send& send)
{
  std::int32_t across[Directions];
  std::int32_t lowest = Unreached;
  for (int direction = 0; direction < Directions; ++direction)
  {
    const std::int32_t neighbour = height[HaloStep(direction)];
    across[direction] = residual(direction) > 0 ? neighbour : Unreached;
    lowest = across[direction] < lowest ? across[direction] : lowest;
  }
  if (lowest + 1 >= ceiling)
  {
    *height = Unreached;
    return excess;
  }
  *height = lowest + 1;
  for (int direction = 0; direction < Directions; ++direction)
  {
    const std::int32_t room = across[direction] == lowest ? residual(direction) : 0;
    const std::int32_t amount = excess < room ? excess : room;
    excess -= amount;
    send(direction, amount);
  }
  return excess;
}

/// A search is the relabel, which measures the way to a deficit, or the final one, which gives
/// height 0 to all that excess can reach.
enum class Search
{
  ToDeficits,
  FromExcess
};

/// What each edge adds to a height.
VOXELCUT_HD constexpr std::int32_t RiseOf(Search search)
{
  return search == Search::ToDeficits ? 1 : 0;
}

VOXELCUT_HD bool StartsSearch(Search search, std::int32_t excess)
{
  return search == Search::ToDeficits ? excess < 0 : excess > 0;
}

}
