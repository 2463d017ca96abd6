#include "LabelSurfaces/Cases/Junction.h"

#include "Mesh/ThickTriangle.h"

#include <algorithm>
#include <random>

namespace voxelcut::labels
{
namespace
{

/// How far from the cell's centre a strand's own point would lie.
constexpr float Reach = 0.125F;

Float3 PlaceOf(const Strand& strand)
{
  return (StepThrough(strand.face) + strand.aside * 0.5F) * Reach;
}

/// A polygon of one label comes from `from` to `point`, and goes on to `to`.
struct Turn
{
  int point, label, from, to;
};

std::vector<Turn> TurnsOf(const Junction& junction)
{
  const CellPattern& pattern = *junction.pattern;
  const auto inner = static_cast<int>(pattern.strands.size());
  std::vector<Turn> turns;
  const auto add = [&](int from, int point, int to, int behind, int inFront) {
    turns.insert(turns.end(), { { point, behind, from, to }, { point, inFront, to, from } });
  };
  for (int wall = 0; wall < CellWalls; ++wall)
  {
    if (!pattern.HasWall(wall))
    {
      continue;
    }
    const int in = pattern.strandAt[wall][EntryOfWall(wall)];
    const int out = pattern.strandAt[wall][1 - EntryOfWall(wall)];
    const int first = junction.pointOf[in];
    const int second = junction.pointOf[out];
    const int low = pattern.labels[VoxelOfWall(wall, 0)];
    const int high = pattern.labels[VoxelOfWall(wall, 1)];
    add(in, first, first == second ? out : inner + second, low, high);
    if (first != second)
    {
      add(inner + first, second, out, low, high);
    }
  }
  for (const auto& [points, behind, inFront] : junction.core)
  {
    for (int i = 0; i < 3; ++i)
    {
      add(inner + points[i], points[(i + 1) % 3], inner + points[(i + 2) % 3], behind, inFront);
    }
  }
  return turns;
}

/// The triangles around a cell, for one guess at what its neighbours do.
class Surroundings
{
public:
  Surroundings(const Junction& junction, unsigned trial)
    : positions_(junction.Starts())
    , random_(trial)
  {
    const CellPattern& pattern = *junction.pattern;
    std::vector<std::uint32_t> beyond;
    for (const Strand& strand : pattern.strands)
    {
      const bool isSecond = strand.twin >= 0 && strand.twin < static_cast<int>(beyond.size());
      const Float3 at = isSecond ? positions_[beyond[strand.twin]] + strand.aside * (Reach / 2)
                                 : StepThrough(strand.face) + Jitter();
      // The cell above may join the two strands of a face. The one below never does.
      const bool areJoined = isSecond && (strand.face & 1) != 0 && random_() % 2 == 0;
      beyond.push_back(areJoined ? beyond[strand.twin] : Add(at));
    }
    for (int wall = 0; wall < CellWalls; ++wall)
    {
      if (pattern.HasWall(wall))
      {
        AddWall(wall,
          { beyond[pattern.strandAt[wall][0]],
            static_cast<std::uint32_t>(junction.PointAt(wall, 0)),
            static_cast<std::uint32_t>(junction.PointAt(wall, 1)),
            beyond[pattern.strandAt[wall][1]] });
      }
    }
    for (const CoreTriangle& triangle : junction.core)
    {
      AddTriangle(triangle.points[0], triangle.points[1], triangle.points[2]);
    }
  }

  bool IsClear() const
  {
    for (auto a = triangles_.begin(); a != triangles_.end(); ++a)
    {
      if (Length(a->normal) < 0.5F ||
        std::any_of(triangles_.begin(), a, [&](const ThickTriangle& b) { return Touch(*a, b); }))
      {
        return false;
      }
    }
    return true;
  }

private:
  Float3 Jitter()
  {
    const auto draw = [&] { return (static_cast<float>(random_() % 3) - 1) * Reach * 0.7F; };
    return { draw(), draw(), draw() };
  }

  std::uint32_t Add(const Float3& position)
  {
    positions_.push_back(position);
    return static_cast<std::uint32_t>(positions_.size() - 1);
  }

  void AddTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c)
  {
    const Float3 normal = Cross(positions_[b] - positions_[a], positions_[c] - positions_[a]);
    triangles_.push_back(
      { { a, b, c }, { positions_[a], positions_[b], positions_[c] }, Unit(normal) });
  }

  void AddWall(int wall, const std::array<std::uint32_t, 4>& path)
  {
    if (path[1] == path[2] && random_() % 2 == 0)
    {
      AddTriangle(path[0], path[1], path[3]);
      return;
    }
    const Float3 opposite =
      StepThrough(FaceOfEnd(wall, 0)) + StepThrough(FaceOfEnd(wall, 1)) + Jitter();
    const Float3 own = (positions_[path[1]] + positions_[path[2]]) * 0.5F;
    const std::uint32_t centre =
      Add((positions_[path[0]] + positions_[path[3]] + own + opposite) * 0.25F);
    for (int side = 0; side < 3; ++side)
    {
      if (path[side] != path[side + 1])
      {
        AddTriangle(path[side], path[side + 1], centre);
      }
    }
  }

  std::vector<Float3> positions_;
  std::minstd_rand random_;
  std::vector<ThickTriangle> triangles_;
};

}

CellPattern::CellPattern(const std::array<int, 8>& voxelLabels, unsigned joinsSecond)
  : labels(voxelLabels)
{
  for (int face = 0; face < 6; ++face)
  {
    const auto at = [&](int corner) { return labels[VoxelOfFace(face, corner)]; };
    const bool first = at(0) == at(3) && at(0) != at(1) && at(0) != at(2);
    bool second = at(1) == at(2) && at(1) != at(0) && at(1) != at(3);
    if (first && second)
    {
      second = (joinsSecond >> PopCount(crossedFaces) & 1U) != 0;
      crossedFaces |= 1U << face;
    }
    const auto own = static_cast<int>(strands.size());
    const int around = VoxelOfFace(face, second ? 0 : 1);
    Float3 aside = {};
    for (int axis = 0; (first || second) && axis < 3; ++axis)
    {
      aside = aside + (axis == face / 2 ? Float3{} : StepThrough(2 * axis + (around >> axis & 1)));
    }
    strands.push_back({ face, aside, first || second ? own + 1 : -1 });
    if (first || second)
    {
      strands.push_back({ face, aside * -1, own });
    }
    for (int end = 0; end < 2 * CellWalls; ++end)
    {
      const int wall = end / 2;
      if (FaceOfEnd(wall, end % 2) == face)
      {
        const bool isAround = VoxelOfWall(wall, 0) == around || VoxelOfWall(wall, 1) == around;
        strandAt[wall][end % 2] = isAround ? own : static_cast<int>(strands.size()) - 1;
      }
    }
  }
}

std::optional<std::vector<Ring>> Junction::Rings() const
{
  std::vector<Turn> turns = TurnsOf(*this);
  std::stable_sort(turns.begin(), turns.end(),
    [](const Turn& a, const Turn& b) { return 8 * a.point + a.label < 8 * b.point + b.label; });
  std::vector<Ring> rings;
  for (auto begin = turns.begin(), end = begin; begin != turns.end(); begin = end)
  {
    end = std::find_if(begin, turns.end(),
      [&](const Turn& turn) { return turn.point != begin->point || turn.label != begin->label; });
    Ring ring = { begin->point, begin->label, {} };
    int next = begin->to;
    for (auto left = end - begin; left > 0; --left)
    {
      const auto turn = std::find_if(begin, end, [&](const Turn& each) { return each.to == next; });
      if (turn == end || std::count(ring.neighbours.begin(), ring.neighbours.end(), next) > 0)
      {
        return std::nullopt;
      }
      ring.neighbours.push_back(next);
      next = turn->from;
    }
    // Smoothing would pull a point with two neighbours onto the line between them.
    if (next != begin->to || ring.neighbours.size() < 3)
    {
      return std::nullopt;
    }
    rings.push_back(std::move(ring));
  }
  return rings;
}

std::vector<Float3> Junction::Starts() const
{
  std::vector<Float3> starts(points);
  for (std::size_t strand = 0; points > 1 && strand < pointOf.size(); ++strand)
  {
    if (const int point = pointOf[strand]; point >= 0)
    {
      const auto share = 1 / static_cast<float>(std::count(pointOf.begin(), pointOf.end(), point));
      starts[point] = starts[point] + PlaceOf(pattern->strands[strand]) * share;
    }
  }
  const auto rounded = [](float part)
  { return std::round(part / CellCase::StartUnit) * CellCase::StartUnit; };
  for (Float3& start : starts)
  {
    start = { rounded(start.x), rounded(start.y), rounded(start.z) };
  }
  return starts;
}

bool Junction::IsClear() const
{
  const std::vector<Float3> starts = Starts();
  for (std::size_t strand = 0; strand < pointOf.size(); ++strand)
  {
    // Two strands that lie apart this way at both their ends do so all along.
    const auto& [face, aside, twin] = pattern->strands[strand];
    if (twin >= 0 && pointOf[strand] != pointOf[twin])
    {
      const Float3 gap = starts[pointOf[strand]] - starts[pointOf[twin]];
      if (std::min({ gap.x * aside.x, gap.y * aside.y, gap.z * aside.z }) < 0 ||
        Dot(gap, aside) < Reach / 2)
      {
        return false;
      }
    }
  }
  constexpr unsigned Trials = 12;
  for (unsigned trial = 1; points > 1 && trial <= Trials; ++trial)
  {
    if (!Surroundings(*this, trial).IsClear())
    {
      return false;
    }
  }
  return true;
}

}
