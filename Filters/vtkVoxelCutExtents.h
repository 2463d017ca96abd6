// Arithmetic on extents of points, cells and samples.
#ifndef vtkVoxelCutExtents_h
#define vtkVoxelCutExtents_h

#include "Core/Grid.h"

namespace vtkVoxelCut
{

inline constexpr int Far = (1 << 30) - 1024;
/// Larger than any image, and small enough to be padded.
inline constexpr voxelcut::Region Everything = { { -Far, -Far, -Far }, { Far, Far, Far } };
inline constexpr voxelcut::Region Nothing = { {}, { -1, -1, -1 } };

inline voxelcut::Region ToRegion(const int* extent)
{
  return { { extent[0], extent[2], extent[4] }, { extent[1], extent[3], extent[5] } };
}

inline std::array<int, 6> ToExtent(const voxelcut::Region& region)
{
  const auto& [first, last] = IsEmpty(region) ? Nothing : region;
  return { first[0], last[0], first[1], last[1], first[2], last[2] };
}

/// An empty one stays empty.
inline voxelcut::Region Padded(voxelcut::Region region, const voxelcut::Index3& margins)
{
  for (std::size_t axis = 0; axis < 3 && !IsEmpty(region); ++axis)
  {
    region.first[axis] -= margins[axis];
    region.last[axis] += margins[axis];
  }
  return region;
}

inline voxelcut::Region Padded(const voxelcut::Region& region, int margin)
{
  return Padded(region, { margin, margin, margin });
}

/// The opposite of voxelcut::Within: `part` is counted from the first of `frame`.
inline voxelcut::Region From(const voxelcut::Region& frame, voxelcut::Region part)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    part.first[axis] += frame.first[axis];
    part.last[axis] += frame.first[axis];
  }
  return part;
}

inline bool Holds(const voxelcut::Region& outer, const voxelcut::Region& inner)
{
  return IsEmpty(inner) || Shared(outer, inner) == inner;
}

/// As VTK counts them, with one layer along an axis that has a single point.
inline voxelcut::Region CellsOf(voxelcut::Region points)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    points.last[axis] -= points.last[axis] > points.first[axis] ? 1 : 0;
  }
  return points;
}

/// The corners of cells, or of the cubes that start at samples.
inline voxelcut::Region CornersOf(voxelcut::Region cells)
{
  for (std::size_t axis = 0; axis < 3 && !IsEmpty(cells); ++axis)
  {
    ++cells.last[axis];
  }
  return cells;
}

/// Takes what lies in `box` out of boxes that do not overlap, and returns it.
inline std::vector<voxelcut::Region> Take(
  std::vector<voxelcut::Region>& boxes, const voxelcut::Region& box)
{
  std::vector<voxelcut::Region> taken;
  std::vector<voxelcut::Region> left;
  for (voxelcut::Region rest : boxes)
  {
    if (IsEmpty(Shared(rest, box)))
    {
      left.push_back(rest);
      continue;
    }
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      if (rest.first[axis] < box.first[axis])
      {
        left.emplace_back(rest).last[axis] = box.first[axis] - 1;
        rest.first[axis] = box.first[axis];
      }
      if (rest.last[axis] > box.last[axis])
      {
        left.emplace_back(rest).first[axis] = box.last[axis] + 1;
        rest.last[axis] = box.last[axis];
      }
    }
    taken.push_back(rest);
  }
  boxes = std::move(left);
  return taken;
}

inline voxelcut::Region BoundsOf(const std::vector<voxelcut::Region>& boxes)
{
  voxelcut::Region bounds = boxes.empty() ? Nothing : boxes.front();
  for (const voxelcut::Region& box : boxes)
  {
    bounds = Joined(bounds, box);
  }
  return bounds;
}

}

#endif
