// Turns a brick's masks into lists, which loops can then run over without a branch on each bit.
// It is included once for each instruction set.
#if defined(VOXELCUT_CPU_BITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VOXELCUT_CPU_BITS_INL_H
#undef VOXELCUT_CPU_BITS_INL_H
#else
#define VOXELCUT_CPU_BITS_INL_H
#endif

#include "Isosurface/BrickBits.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace voxelcut::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

constexpr int LayerCells = BrickCells * BrickCells;
constexpr int CellsInBrick = LayerCells * BrickCells;
/// How many entries AppendBits may write past the end of its list.
constexpr int ListOverrun = 4;

/// Appends `first` plus the position of each set bit, and returns the new end.
HWY_INLINE std::uint16_t* AppendBits(std::uint64_t bits, int first, std::uint16_t* list)
{
  std::uint16_t* const end = list + PopCount(bits);
  do
  {
    for (int i = 0; i < ListOverrun; ++i, bits &= bits - 1)
    {
      *list++ = static_cast<std::uint16_t>(first + LowestBit(bits | std::uint64_t{ 1 } << 63));
    }
  } while (list < end);
  return end;
}

/// Lists a brick's own crossed edges in the order of their points, as CellsInBrick * axis +
/// LayerCells * z + bit. Returns the end.
HWY_INLINE std::uint16_t* ListEdges(
  const BrickMask& mask, const BrickBits& bits, std::uint16_t* list)
{
  for (int z = 0; z < BrickCells; ++z)
  {
    const LayerEdges edges = mask.CrossedEdges(bits, z);
    for (int axis = 0; axis < 3; ++axis)
    {
      list = AppendBits(edges.Along(axis), CellsInBrick * axis + LayerCells * z, list);
    }
  }
  return list;
}

/// The crossed cells of a brick, as LayerCells * z + bit, and the cases of all its cells.
struct CellList
{
  HWY_INLINE void Fill(const BrickMask& mask, const BrickBits& bits)
  {
    std::uint16_t* end = crossed;
    LayerCorners lower = bits.layers[0].Corners();
    StoreSquares(lower, 0);
    for (int z = 0; z < BrickCells; ++z)
    {
      const LayerCorners upper = bits.layers[z + 1].Corners();
      StoreSquares(upper, z + 1);
      layers[z] = mask.CrossedCells(lower, upper, z);
      end = AppendBits(layers[z], LayerCells * z, end);
      lower = upper;
    }
    count = static_cast<int>(end - crossed);
  }

  HWY_INLINE unsigned Case(int cell) const
  {
    return squares[cell] | squares[cell + LayerCells] << 4U;
  }

  /// LayerCorners::Square for all bits at once.
  HWY_INLINE void StoreSquares(const LayerCorners& corners, int z)
  {
    const hn::CappedTag<std::uint8_t, LayerCells> tag;
    const std::uint64_t masks[] = { corners.here, corners.nextX, corners.nextY, corners.nextXY };
    for (int bit = 0; bit < LayerCells; bit += static_cast<int>(hn::Lanes(tag)))
    {
      auto square = hn::Zero(tag);
      for (int corner = 0; corner < 4; ++corner)
      {
        const std::uint64_t rest = masks[corner] >> bit;
        const auto inside = hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&rest));
        square = hn::Or(
          square, hn::IfThenElseZero(inside, hn::Set(tag, static_cast<std::uint8_t>(1 << corner))));
      }
      const int first = LayerCells * z + bit;
      hn::StoreU(square, tag, squares + first);
    }
  }

  alignas(64) std::uint8_t squares[LayerCells * BrickSamples];
  std::uint64_t layers[BrickCells];
  std::uint16_t crossed[CellsInBrick + ListOverrun];
  int count;
};

}
HWY_AFTER_NAMESPACE();

#endif
