// Arithmetic on boxes of indices, which may be empty, and may lie outside any volume.
#pragma once

#include "Core/Grid.h"

namespace voxelcut
{

inline constexpr int Far = (1 << 30) - 1024;
/// Larger than any image, and small enough to be padded.
inline constexpr Region Everything = { { -Far, -Far, -Far }, { Far, Far, Far } };
inline constexpr Region Nothing = { {}, { -1, -1, -1 } };

inline Region ToRegion(const int* extent)
{
  return { { extent[0], extent[2], extent[4] }, { extent[1], extent[3], extent[5] } };
}

inline std::array<int, 6> ToExtent(const Region& region)
{
  const auto& [first, last] = IsEmpty(region) ? Nothing : region;
  return { first[0], last[0], first[1], last[1], first[2], last[2] };
}

/// An empty one stays empty.
inline Region Padded(Region region, const Index3& margins)
{
  for (std::size_t axis = 0; axis < 3 && !IsEmpty(region); ++axis)
  {
    region.first[axis] -= margins[axis];
    region.last[axis] += margins[axis];
  }
  return region;
}

inline Region Padded(const Region& region, int margin)
{
  return Padded(region, { margin, margin, margin });
}

/// The opposite of Within: `part` is counted from the first of `frame`.
inline Region From(const Region& frame, Region part)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    part.first[axis] += frame.first[axis];
    part.last[axis] += frame.first[axis];
  }
  return part;
}

inline bool Holds(const Region& outer, const Region& inner)
{
  return IsEmpty(inner) || Shared(outer, inner) == inner;
}

/// As VTK counts them, with one layer along an axis that has a single point.
inline Region CellsOf(Region points)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    points.last[axis] -= points.last[axis] > points.first[axis] ? 1 : 0;
  }
  return points;
}

/// The corners of cells, or of the cubes that start at samples.
inline Region CornersOf(Region cells)
{
  for (std::size_t axis = 0; axis < 3 && !IsEmpty(cells); ++axis)
  {
    ++cells.last[axis];
  }
  return cells;
}

/// Takes what lies in `box` out of boxes that do not overlap, and returns it.
inline std::vector<Region> Take(std::vector<Region>& boxes, const Region& box)
{
  std::vector<Region> taken;
  std::vector<Region> left;
  for (Region rest : boxes)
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

inline Region BoundsOf(const std::vector<Region>& boxes)
{
  Region bounds = boxes.empty() ? Nothing : boxes.front();
  for (const Region& box : boxes)
  {
    bounds = Joined(bounds, box);
  }
  return bounds;
}

}
