#include "Isosurface/Subset.h"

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
void KeepOnly(Mesh& mesh, const std::vector<bool>& keepPoint, const std::vector<bool>& keepTriangle,
  std::size_t scalarBytes)
{
  Compact(mesh.points, mesh.doublePoints ? 24 : 12, keepPoint);
  Compact(mesh.normals, 12, keepPoint);
  Compact(mesh.gradients, 12, keepPoint);
  Compact(mesh.scalars, scalarBytes, keepPoint);
  Compact(mesh.pointSources, sizeof(PointSource), keepPoint);
  Compact(mesh.pointEdges, 8, keepPoint);
  Compact(mesh.triangles, mesh.wideIds ? 24 : 12, keepTriangle);
  Compact(mesh.triangleCells, 8, keepTriangle);
  const auto kept = [&](const Counts& end) -> Counts {
    return { KeptBefore(keepPoint, end.points), KeptBefore(keepTriangle, end.triangles) };
  };
  for (Stretch& stretch : mesh.owned)
  {
    stretch = { kept(stretch.begin), kept(stretch.end) };
  }
  const Counts total = kept({ mesh.pointCount, mesh.triangleCount });
  const auto renumber = [&](auto* ids)
  {
    std::vector<std::decay_t<decltype(*ids)>> numbers(keepPoint.size());
    for (std::size_t point = 1; point < numbers.size(); ++point)
    {
      numbers[point] = numbers[point - 1] + (keepPoint[point - 1] ? 1 : 0);
    }
    std::transform(ids, ids + 3 * total.triangles, ids, [&](auto id) { return numbers[id]; });
  };
  mesh.wideIds ? renumber(static_cast<std::int64_t*>(mesh.triangles))
               : renumber(static_cast<std::int32_t*>(mesh.triangles));
  mesh.pointCount = total.points;
  mesh.triangleCount = total.triangles;
}

}

void KeepCells(Mesh& mesh, const Region& region, std::size_t scalarBytes)
{
  std::vector<bool> keepPoint(mesh.pointCount);
  std::vector<bool> keepTriangle(mesh.triangleCount);
  for (std::size_t triangle = 0; triangle < mesh.triangleCount; ++triangle)
  {
    bool inside = true;
    std::int64_t cell = mesh.triangleCells[triangle];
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
  KeepOnly(mesh, keepPoint, keepTriangle, scalarBytes);
}

void KeepComponents(Mesh& mesh, const std::vector<bool>& keepPoint, std::size_t scalarBytes)
{
  std::vector<bool> keepTriangle(mesh.triangleCount);
  for (std::size_t triangle = 0; triangle < mesh.triangleCount; ++triangle)
  {
    keepTriangle[triangle] = keepPoint[mesh.PointOf(triangle, 0)] &&
      keepPoint[mesh.PointOf(triangle, 1)] && keepPoint[mesh.PointOf(triangle, 2)];
  }
  KeepOnly(mesh, keepPoint, keepTriangle, scalarBytes);
}

}
