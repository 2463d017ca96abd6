#include "Meshing/MeshCollector.h"

namespace voxelcut
{

void MeshCollector::Start(bool doublePoints)
{
  doublePoints_ = doublePoints;
}

void MeshCollector::Append(const Mesh& mesh, const Stretch& stretch, const Threads& /*threads*/)
{
  const auto& [begin, end] = stretch;
  const std::uint64_t shift = arrays_.normals.size() / 3 - begin.points;
  const std::size_t pointBytes = doublePoints_ ? 24 : 12;
  const auto* points = static_cast<const std::byte*>(mesh.points);
  arrays_.points.insert(
    arrays_.points.end(), points + begin.points * pointBytes, points + end.points * pointBytes);
  arrays_.normals.insert(
    arrays_.normals.end(), mesh.normals + 3 * begin.points, mesh.normals + 3 * end.points);
  mesh.WithTriangles(
    [&](const auto* ids)
    {
      std::transform(ids + 3 * stretch.begin.triangles, ids + 3 * stretch.end.triangles,
        std::back_inserter(arrays_.triangles),
        [=](auto id) { return static_cast<std::int64_t>(id + shift); });
    });
  for (std::uint64_t i = begin.triangles; i < end.triangles; ++i)
  {
    arrays_.offsets.push_back(arrays_.offsets.back() + 3);
  }
}

Mesh MeshCollector::Take()
{
  const auto arrays = std::make_shared<Arrays>(std::exchange(arrays_, {}));
  Mesh mesh;
  mesh.storage = Block(arrays, arrays->points.data());
  mesh.pointCount = arrays->normals.size() / 3;
  mesh.triangleCount = arrays->triangles.size() / 3;
  mesh.doublePoints = doublePoints_;
  mesh.wideIds = true;
  mesh.points = arrays->points.data();
  mesh.triangles = arrays->triangles.data();
  mesh.offsets = arrays->offsets.data();
  mesh.normals = arrays->normals.data();
  mesh.owned = { { {}, { mesh.pointCount, mesh.triangleCount } } };
  return mesh;
}

}
