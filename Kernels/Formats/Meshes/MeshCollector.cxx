#include "Formats/Meshes/MeshCollector.h"

namespace voxelcut
{

void MeshCollector::Start(bool doublePoints, const CutFaces& /*cutFaces*/)
{
  doublePoints_ = doublePoints;
}

void MeshCollector::Append(const Mesh& mesh, const Stretch& stretch, const Threads& /*threads*/)
{
  const auto& [begin, end] = stretch;
  const std::size_t pointBytes = doublePoints_ ? 24 : 12;
  const std::uint64_t shift = arrays_.points.size() / pointBytes - begin.points;
  const auto* points = mesh[Attribute::Points].host;
  const float* normals = mesh.Host<float>(Attribute::Normals);
  arrays_.points.insert(
    arrays_.points.end(), points + begin.points * pointBytes, points + end.points * pointBytes);
  mesh.WithTriangles(
    [&](const auto* ids)
    {
      std::transform(ids + 3 * stretch.begin.triangles, ids + 3 * stretch.end.triangles,
        std::back_inserter(arrays_.triangles),
        [=](auto id) { return static_cast<std::int64_t>(id + shift); });
    });
  if (!forOutput_)
  {
    return;
  }
  arrays_.normals.insert(
    arrays_.normals.end(), normals + 3 * begin.points, normals + 3 * end.points);
  for (std::uint64_t i = begin.triangles; i < end.triangles; ++i)
  {
    arrays_.offsets.push_back(arrays_.offsets.back() + 3);
  }
}

Mesh MeshCollector::Take()
{
  const auto arrays = std::make_shared<Arrays>(std::exchange(arrays_, {}));
  Mesh mesh;
  mesh.hostStorage = Block(arrays, arrays->points.data());
  mesh.counts = { arrays->points.size() / (doublePoints_ ? 24 : 12), arrays->triangles.size() / 3 };
  mesh.owned = { { {}, mesh.counts } };
  mesh.Add(Attribute::Points, doublePoints_ ? ScalarType::Float64 : ScalarType::Float32,
    arrays->points.data());
  mesh.Add(Attribute::Triangles, ScalarType::Int64, arrays->triangles.data());
  if (forOutput_)
  {
    mesh.Add(Attribute::Normals, ScalarType::Float32, arrays->normals.data());
    mesh.Add(Attribute::Offsets, ScalarType::Int64, arrays->offsets.data());
  }
  return mesh;
}

}
