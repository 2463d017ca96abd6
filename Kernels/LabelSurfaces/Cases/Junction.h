// One way of joining the walls in a cell, and the tests that it must pass.
//
// Walls leave a cell in strands, through the middles of its faces. A face has one strand. It has
// two if a label is joined along its diagonal, and then each goes around one of the other two
// voxels.
#pragma once

#include "LabelSurfaces/Cell.h"

#include <array>
#include <optional>
#include <vector>

namespace voxelcut::labels
{

struct Strand
{
  int face;
  Float3 aside; ///< Towards the voxel that it goes around, or zero.
  int twin;     ///< The other strand of its face, or -1.
};

/// What is given: the labels, each named by its first voxel, and the strands between them.
struct CellPattern
{
  /// `joinsSecond` has a bit for each crossed face, in order: whether corners 1 and 2 are joined.
  CellPattern(const std::array<int, 8>& voxelLabels, unsigned joinsSecond);

  bool HasWall(int wall) const
  {
    return labels[VoxelOfWall(wall, 0)] != labels[VoxelOfWall(wall, 1)];
  }

  std::array<int, 8> labels;
  unsigned crossedFaces = 0;
  std::vector<Strand> strands;
  int strandAt[CellWalls][2] = {};
};

struct CoreTriangle
{
  std::array<int, 3> points;
  int behind, inFront; ///< Labels.
};

/// The neighbours of a point on one label's surface, anticlockwise as seen from outside. A
/// neighbour is a strand, or the count of strands plus a point.
struct Ring
{
  int point, label;
  std::vector<int> neighbours;
};

struct Junction
{
  const CellPattern* pattern;
  std::vector<int> pointOf; ///< For each strand; -1 for one that is not used.
  int points = 0;
  std::vector<CoreTriangle> core = {};

  int PointAt(int wall, int end) const { return pointOf[pattern->strandAt[wall][end]]; }

  /// In the order of the points. There are none unless every label is closed and manifold.
  std::optional<std::vector<Ring>> Rings() const;

  /// Where the points lie before smoothing, counted from the cell's centre.
  std::vector<Float3> Starts() const;

  /// Whether nothing touches at the starts, wherever the neighbouring cells have theirs.
  bool IsClear() const;
};

}
