#include "Conversion/vtkVoxelCutBlanking.h"

#include "Conversion/vtkVoxelCutArrays.h"

#include "Core/Blanks.h"
#include "Core/Boxes.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>

#include <atomic>
#include <numeric>

namespace vtkVoxelCut
{
namespace
{

using voxelcut::Index3;
using voxelcut::OffsetIn;
using voxelcut::Region;
using Flags = vtkDataSetAttributes;

unsigned AllFlags(vtkImageData* image, int place)
{
  std::atomic<unsigned> all = 0;
  if (const unsigned char* flags = GhostFlags(image, place))
  {
    voxelcut::Threads().ForRanges(image->GetNumberOfElements(place), std::size_t{ 1 } << 19,
      [&](std::size_t begin, std::size_t end)
      {
        all |=
          std::accumulate(flags + begin, flags + end, std::uint8_t{}, std::bit_or<std::uint8_t>());
      });
  }
  return all;
}

}

unsigned char* GhostFlags(vtkImageData* image, int place)
{
  vtkDataArray* array = image->GetAttributes(place)->GetArray(Flags::GhostArrayName());
  const bool fits = array && array->GetDataType() == VTK_UNSIGNED_CHAR &&
    array->GetNumberOfValues() == image->GetNumberOfElements(place);
  return fits ? static_cast<unsigned char*>(Values(array)) : nullptr;
}

Blanking FindBlanking(vtkImageData* image, unsigned char hidingCells)
{
  return { (AllFlags(image, vtkDataObject::POINT) & Flags::HIDDENPOINT) != 0,
    static_cast<unsigned char>(AllFlags(image, vtkDataObject::CELL) & hidingCells) };
}

voxelcut::Mask FindBlanks(vtkImageData* image, bool onCells, const Blanking& blanking)
{
  static_assert(voxelcut::HiddenPoint == Flags::HIDDENPOINT);
  static_assert(voxelcut::HiddenCell == Flags::HIDDENCELL);
  const auto hiding = static_cast<std::uint8_t>(
    blanking.CellFlags | (blanking.Holes && onCells ? Flags::HIDDENCELL : 0));
  return voxelcut::FindBlanks(
    { voxelcut::ToRegion(image->GetExtent()).Size(), GhostFlags(image, vtkDataObject::POINT),
      GhostFlags(image, vtkDataObject::CELL), blanking.Points, hiding },
    onCells);
}

Region OwnCells(vtkImageData* image)
{
  const Region cells = CellsOf(voxelcut::ToRegion(image->GetExtent()));
  const unsigned char* flags = GhostFlags(image, vtkDataObject::CELL);
  if (!flags)
  {
    return cells;
  }
  const Index3 size = cells.Size();
  const auto isOwn = [](unsigned char flag) { return (flag & Flags::DUPLICATECELL) == 0; };
  std::vector<Region> bounds;
  for (int z = 0; z < size[2]; ++z)
  {
    for (int y = 0; y < size[1]; ++y)
    {
      const unsigned char* row = flags + OffsetIn(size, 0, y, z);
      const unsigned char* first = std::find_if(row, row + size[0], isOwn);
      const unsigned char* end = std::find_if(
        std::make_reverse_iterator(row + size[0]), std::make_reverse_iterator(first), isOwn)
                                   .base();
      if (first < end)
      {
        bounds.push_back(
          { { static_cast<int>(first - row), y, z }, { static_cast<int>(end - row) - 1, y, z } });
        bounds.assign(1, BoundsOf(bounds));
      }
    }
  }
  return From(cells, BoundsOf(bounds));
}

}
