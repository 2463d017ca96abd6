#include "LabelSurfaces/Cases/Search.h"

#include <algorithm>
#include <stdexcept>

namespace voxelcut::labels
{
namespace
{

/// A point costs one, and a wall whose ends lie at different points two.
constexpr int MostCost = 16;
constexpr int MostPoints = 5;

/// Tries every way of sharing the strands out among points, at one cost.
class Sharing
{
public:
  Sharing(const CellPattern& pattern, int cost)
    : pattern_(pattern)
    , trial_{ &pattern, std::vector<int>(pattern.strands.size(), -1) }
  {
    Extend(0, cost);
  }

  /// The valid one whose points have their strands closest together.
  std::optional<Junction> Best()
  {
    std::stable_sort(found_.begin(), found_.end(),
      [](const Junction& a, const Junction& b) { return Spread(a) > Spread(b); });
    const auto best = std::find_if(
      found_.begin(), found_.end(), [](const Junction& each) { return each.IsClear(); });
    return best == found_.end() ? std::nullopt : std::optional(*best);
  }

private:
  static float Spread(const Junction& junction)
  {
    const std::vector<Float3> starts = junction.Starts();
    float sum = 0;
    for (const int point : junction.pointOf)
    {
      sum += point >= 0 ? Dot(starts[point], starts[point]) : 0;
    }
    return sum;
  }

  /// Each label's surface must run along an inner edge once each way.
  bool IsClosed() const
  {
    int runs[8][MostPoints][MostPoints] = {};
    int open = 0;
    const auto run = [&](int label, int from, int to)
    { open += runs[label][to][from] > runs[label][from][to]++ ? -1 : 1; };
    for (int wall = 0; wall < CellWalls; ++wall)
    {
      const int first = trial_.PointAt(wall, EntryOfWall(wall));
      const int second = trial_.PointAt(wall, 1 - EntryOfWall(wall));
      if (pattern_.HasWall(wall) && first != second)
      {
        run(pattern_.labels[VoxelOfWall(wall, 0)], first, second);
        run(pattern_.labels[VoxelOfWall(wall, 1)], second, first);
      }
    }
    return open == 0;
  }

  void Extend(int strand, int budget)
  {
    if (strand == static_cast<int>(pattern_.strands.size()))
    {
      if (budget == 0 && IsClosed() && trial_.Rings())
      {
        found_.push_back(trial_);
      }
      return;
    }
    bool isUsed = false;
    int earlier = 0;
    int earlierAt[MostPoints] = {};
    for (int end = 0; end < 2 * CellWalls; ++end)
    {
      if (pattern_.strandAt[end / 2][end % 2] == strand && pattern_.HasWall(end / 2))
      {
        isUsed = true;
        if (const int other = pattern_.strandAt[end / 2][1 - end % 2]; other < strand)
        {
          ++earlier;
          ++earlierAt[trial_.pointOf[other]];
        }
      }
    }
    if (!isUsed)
    {
      Extend(strand + 1, budget);
      return;
    }
    const auto& [face, aside, twin] = pattern_.strands[strand];
    const int barred = twin >= 0 && twin < strand && (face & 1) != 0 ? trial_.pointOf[twin] : -1;
    const int before = trial_.points;
    for (int point = 0; point <= std::min(before, MostPoints - 1); ++point)
    {
      const int cost = (point == before ? 1 : 0) + 2 * (earlier - earlierAt[point]);
      if (point != barred && cost <= budget)
      {
        trial_.pointOf[strand] = point;
        trial_.points = std::max(before, point + 1);
        Extend(strand + 1, budget - cost);
      }
    }
    trial_.points = before;
  }

  const CellPattern& pattern_;
  Junction trial_;
  std::vector<Junction> found_;
};

/// Gives every strand a point of its own, and the body between them to one label. That body meets
/// all eight voxels, so the result is always manifold.
Junction WithCore(const CellPattern& pattern, int label)
{
  Junction junction = { &pattern, std::vector<int>(pattern.strands.size(), -1) };
  for (int voxel = 0; voxel < 8; ++voxel)
  {
    std::vector<int> corners;
    for (const int axis : { 0, 2, 1 })
    {
      const int wall = 4 * axis + (voxel >> (axis + 1) % 3 & 1) + 2 * (voxel >> (axis + 2) % 3 & 1);
      for (int end = 1; pattern.labels[voxel] != label && end >= 0; --end)
      {
        int& point = junction.pointOf[pattern.strandAt[wall][end]];
        point = point < 0 ? junction.points++ : point;
        if (std::count(corners.begin(), corners.end(), point) == 0)
        {
          corners.push_back(point);
        }
      }
    }
    if (PopCount(voxel) % 2 == 0)
    {
      std::reverse(corners.begin(), corners.end());
    }
    for (std::size_t i = 1; i + 1 < corners.size(); ++i)
    {
      junction.core.push_back(
        { { corners[0], corners[i], corners[i + 1] }, pattern.labels[voxel], label });
    }
  }
  return junction;
}

}

Junction BestJunction(const CellPattern& pattern)
{
  for (int cost = 0; cost <= MostCost; ++cost)
  {
    if (const std::optional<Junction> best = Sharing(pattern, cost).Best())
    {
      return *best;
    }
  }
  std::optional<Junction> best;
  for (const int label : pattern.labels)
  {
    const Junction cored = WithCore(pattern, label);
    if ((!best || cored.core.size() < best->core.size()) && cored.Rings() && cored.IsClear())
    {
      best = cored;
    }
  }
  if (!best)
  {
    throw std::logic_error("A pattern of labels has no valid junction.");
  }
  return *best;
}

}
