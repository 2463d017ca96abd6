#include "Segmentation/Lattice.h"

namespace voxelcut
{

Lattice::Lattice(const CodedBox& box, int pointsPerAxis)
  : fineSize_(box.size)
  , coarse_(box)
{
  // With a rim of the voxels just past the box, or of its own last ones at an open face.
  std::array<std::vector<int>, 3> rimmed;
  Index3 rimmedSize{};
  for (int axis = 0; axis < 3; ++axis)
  {
    const std::vector<int>& at = positions_[axis] = EvenPositions(box.size[axis], pointsPerAxis);
    const int count = coarse_.size[axis] = static_cast<int>(at.size());
    coarse_.spacing[axis] *= static_cast<double>(box.size[axis]) / count;
    rimmed[axis] = at;
    rimmed[axis].insert(rimmed[axis].begin(), box.open[axis][0] ? 0 : -1);
    rimmed[axis].push_back(box.size[axis] - (box.open[axis][1] ? 1 : 0));
    rimmedSize[axis] = count + 2;
    for (int voxel = 0, below = 0; voxel < box.size[axis]; ++voxel)
    {
      below += below + 1 < count && at[below + 1] <= voxel ? 1 : 0;
      const int above = std::min(below + 1, count - 1);
      const int gap = std::max(at[above] - at[below], 1);
      betweens_[axis].push_back({ below, above,
        static_cast<float>(std::clamp(voxel - at[below], 0, gap)) / static_cast<float>(gap) });
    }
  }
  rowWeights_.resize(box.size[0] + RowPadding);
  std::transform(betweens_[0].begin(), betweens_[0].end(), rowWeights_.begin(),
    [](const Between& between) { return between.weight; });
  ForVoxels(AllOf(rimmedSize),
    [&](const Index3& p)
    { codes_.push_back(*box.At(rimmed[0][p[0]], rimmed[1][p[1]], rimmed[2][p[2]])); });
  coarse_.steps = { 1, rimmedSize[0], std::ptrdiff_t{ rimmedSize[0] } * rimmedSize[1] };
  coarse_.origin = &codes_[OffsetIn(rimmedSize, 1, 1, 1)];
}

Index3 Lattice::Voxel(const Index3& point) const
{
  return { positions_[0][point[0]], positions_[1][point[1]], positions_[2][point[2]] };
}

Index3 Lattice::Point(const Index3& voxel) const
{
  Index3 point{};
  for (int axis = 0; axis < 3; ++axis)
  {
    // Ties go towards the middle, so that a mirrored volume gets the mirrored point.
    const auto [below, above, weight] = betweens_[axis][voxel[axis]];
    point[axis] =
      weight > 0.5F || (weight == 0.5F && 2 * voxel[axis] < fineSize_[axis]) ? above : below;
  }
  return point;
}

std::array<float, 3> Lattice::Place(const Index3& point) const
{
  std::array<float, 3> place{};
  for (int axis = 0; axis < 3; ++axis)
  {
    place[axis] = static_cast<float>(2 * positions_[axis][point[axis]] + 1 - fineSize_[axis]) /
      static_cast<float>(fineSize_[axis]);
  }
  return place;
}

void Lattice::InterpolateRow(const Field& field, int y, int z, float* __restrict row) const
{
  const auto mix = [](float below, float above, float weight)
  { return below + weight * (above - below); };
  const Between& alongY = betweens_[1][y];
  const Between& alongZ = betweens_[2][z];
  const auto line = [&](int j, int k) { return &field[OffsetIn(coarse_.size, 0, j, k)]; };
  const float* lines[4] = { line(alongY.below, alongZ.below), line(alongY.above, alongZ.below),
    line(alongY.below, alongZ.above), line(alongY.above, alongZ.above) };
  std::vector<float> points(coarse_.size[0] + 1);
  const std::size_t count = points.size() - 1;
  for (std::size_t i = 0; i < count; ++i)
  {
    points[i] = mix(mix(lines[0][i], lines[1][i], alongY.weight),
      mix(lines[2][i], lines[3][i], alongY.weight), alongZ.weight);
  }
  points[count] = points[count - 1];
  // In whole blocks, which vectorise. The next point's voxels overwrite what is too much.
  const float* __restrict weights = rowWeights_.data();
  for (std::size_t i = 0, x = 0; i < count; ++i)
  {
    const float below = points[i];
    const float above = points[i + 1];
    const std::size_t end = i + 1 < count ? positions_[0][i + 1] : fineSize_[0];
    for (; x < end; x += RowPadding)
    {
      for (std::size_t lane = 0; lane < RowPadding; ++lane)
      {
        row[x + lane] = mix(below, above, weights[x + lane]);
      }
    }
    x = end;
  }
}

}
