#include "Core/Blanks.h"

#include "Core/Boxes.h"

namespace voxelcut
{

Mask FindBlanks(const GridFlags& flags, bool onCells)
{
  const Region points = AllOf(flags.points);
  const Region cells = CellsOf(points);
  const auto hidesPoint = [&](const Index3& at)
  { return flags.ofPoints && (flags.ofPoints[OffsetIn(flags.points, at)] & HiddenPoint) != 0; };
  const auto hidesCell = [&](const Index3& at)
  { return flags.ofCells && (flags.ofCells[OffsetIn(cells.Size(), at)] & flags.hidingCells) != 0; };
  const auto blankOfCell = [&](const Index3& at)
  {
    bool blanked = hidesCell(at);
    ForVoxels(flags.hidesPoints ? Shared(CornersOf({ at, at }), points) : Nothing,
      [&](const Index3& corner) { blanked = blanked || hidesPoint(corner); });
    return blanked ? BlankedSample : 0;
  };
  const auto blankOfPoint = [&](const Index3& at)
  {
    bool hasNoCell = !flags.hidesPoints && flags.hidingCells != 0;
    ForVoxels(hasNoCell ? Shared({ { at[0] - 1, at[1] - 1, at[2] - 1 }, at }, cells) : Nothing,
      [&](const Index3& cell) { hasNoCell = hasNoCell && hidesCell(cell); });
    return (hasNoCell || hidesPoint(at) ? BlankedSample : 0) |
      (Contains(cells, at) && hidesCell(at) ? BlankedCube : 0);
  };
  const Region samples = onCells ? cells : points;
  Mask blanks(VoxelCount(samples.Size()));
  ForVoxels(Threads(), samples,
    [&](const Index3& at)
    {
      blanks[OffsetIn(samples.Size(), at)] =
        static_cast<std::uint8_t>(onCells ? blankOfCell(at) : blankOfPoint(at));
    });
  return blanks;
}

}
