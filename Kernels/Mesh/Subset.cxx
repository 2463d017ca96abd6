#include "Mesh/Subset.h"

#include "Core/Grid.h"
#include "Core/JobScope.h"

namespace voxelcut
{
namespace
{

/// Moves each run of kept items at once.
void Compact(void* items, std::size_t itemBytes, const std::vector<bool>& keep)
{
  auto* bytes = static_cast<std::byte*>(items);
  std::size_t kept = 0;
  for (auto first = keep.begin(); items != nullptr && first != keep.end();)
  {
    first = std::find(first, keep.end(), true);
    const auto end = std::find(first, keep.end(), false);
    std::memmove(bytes + kept * itemBytes, bytes + (first - keep.begin()) * itemBytes,
      (end - first) * itemBytes);
    kept += end - first;
    first = end;
  }
}

/// Counts the kept items before positions that never go down.
class KeptCounter
{
public:
  explicit KeptCounter(const std::vector<bool>& keep)
    : keep_(keep)
  {
  }

  std::uint64_t Before(std::uint64_t end)
  {
    for (; position_ < end; ++position_)
    {
      JobScope::PulseAt(position_);
      kept_ += keep_[position_] ? 1 : 0;
    }
    return kept_;
  }

private:
  const std::vector<bool>& keep_;
  std::uint64_t position_ = 0;
  std::uint64_t kept_ = 0;
};

/// Moves what is kept to the front of each array, in its order. A kept triangle's points must be
/// kept.
void KeepOnly(Mesh& mesh, const std::vector<bool>& keepPoint, const std::vector<bool>& keepTriangle)
{
  mesh.NoteHostChanged();
  for (const Attribute attribute : AllAttributes)
  {
    // The first offsets serve any number of triangles.
    if (const MeshArray& array = mesh[attribute]; attribute != Attribute::Offsets)
    {
      JobScope::Pulse();
      Compact(array.host, array.TupleBytes(), array.perTriangle ? keepTriangle : keepPoint);
    }
  }
  KeptCounter points(keepPoint);
  KeptCounter triangles(keepTriangle);
  const auto kept = [&](const Counts& end) -> Counts {
    return { points.Before(end.points), triangles.Before(end.triangles) };
  };
  for (Stretch& stretch : mesh.owned)
  {
    stretch = { kept(stretch.begin), kept(stretch.end) };
  }
  const Counts total = kept(mesh.counts);
  const auto renumber = [&](auto* ids)
  {
    std::vector<std::decay_t<decltype(*ids)>> numbers(keepPoint.size());
    for (std::size_t point = 1; point < numbers.size(); ++point)
    {
      numbers[point] = numbers[point - 1] + (keepPoint[point - 1] ? 1 : 0);
    }
    std::transform(ids, ids + 3 * total.triangles, ids, [&](auto id) { return numbers[id]; });
  };
  mesh.WithTriangles(renumber);
  mesh.counts = total;
}

}

void KeepTriangles(Mesh& mesh, const std::function<bool(std::size_t)>& keeps)
{
  std::vector<bool> keepPoint(mesh.counts.points);
  std::vector<bool> keepTriangle(mesh.counts.triangles);
  for (std::size_t triangle = 0; triangle < mesh.counts.triangles; ++triangle)
  {
    JobScope::PulseAt(triangle);
    const bool kept = keepTriangle[triangle] = keeps(triangle);
    for (std::size_t corner = 0; kept && corner < 3; ++corner)
    {
      keepPoint[mesh.PointOf(triangle, corner)] = true;
    }
  }
  KeepOnly(mesh, keepPoint, keepTriangle);
}

Index3 CellStart(const Mesh& mesh, std::int64_t cell)
{
  Index3 start{};
  for (std::size_t axis = 0; axis < 3; cell /= mesh.volumeSize[axis++] + 1)
  {
    start[axis] = static_cast<int>(cell % (mesh.volumeSize[axis] + 1)) - 1;
  }
  return start;
}

void KeepComponents(Mesh& mesh, const std::vector<bool>& keepPoint)
{
  std::vector<bool> keepTriangle(mesh.counts.triangles);
  for (std::size_t triangle = 0; triangle < mesh.counts.triangles; ++triangle)
  {
    JobScope::PulseAt(triangle);
    keepTriangle[triangle] = keepPoint[mesh.PointOf(triangle, 0)] &&
      keepPoint[mesh.PointOf(triangle, 1)] && keepPoint[mesh.PointOf(triangle, 2)];
  }
  KeepOnly(mesh, keepPoint, keepTriangle);
}

}
