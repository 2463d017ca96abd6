#include "Mesh/Subset.h"

#include "Core/Grid.h"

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

std::uint64_t KeptBefore(const std::vector<bool>& keep, std::uint64_t end)
{
  return std::count(keep.begin(), keep.begin() + static_cast<std::ptrdiff_t>(end), true);
}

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
      Compact(array.host, array.TupleBytes(), array.perTriangle ? keepTriangle : keepPoint);
    }
  }
  const auto kept = [&](const Counts& end) -> Counts {
    return { KeptBefore(keepPoint, end.points), KeptBefore(keepTriangle, end.triangles) };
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

void KeepCells(Mesh& mesh, const Region& region)
{
  std::vector<bool> keepPoint(mesh.counts.points);
  std::vector<bool> keepTriangle(mesh.counts.triangles);
  for (std::size_t triangle = 0; triangle < mesh.counts.triangles; ++triangle)
  {
    bool inside = true;
    std::int64_t cell = mesh.Host<std::int64_t>(Attribute::Cells)[triangle];
    for (std::size_t axis = 0; axis < 3; cell /= mesh.volumeSize[axis++] + 1)
    {
      const std::int64_t start = cell % (mesh.volumeSize[axis] + 1) - 1;
      inside = inside && start >= region.first[axis] && start < region.last[axis];
    }
    keepTriangle[triangle] = inside;
    for (std::size_t corner = 0; inside && corner < 3; ++corner)
    {
      keepPoint[mesh.PointOf(triangle, corner)] = true;
    }
  }
  KeepOnly(mesh, keepPoint, keepTriangle);
}

void KeepComponents(Mesh& mesh, const std::vector<bool>& keepPoint)
{
  std::vector<bool> keepTriangle(mesh.counts.triangles);
  for (std::size_t triangle = 0; triangle < mesh.counts.triangles; ++triangle)
  {
    keepTriangle[triangle] = keepPoint[mesh.PointOf(triangle, 0)] &&
      keepPoint[mesh.PointOf(triangle, 1)] && keepPoint[mesh.PointOf(triangle, 2)];
  }
  KeepOnly(mesh, keepPoint, keepTriangle);
}

}
