#include "Isosurface/SlabJoin.h"

#include "Core/HostMemory.h"
#include "Isosurface/MeshLayout.h"

namespace voxelcut
{
namespace
{

/// Copies one isovalue's stretch of a slab to `target.first`.
void CopyStretch(const IsosurfaceJob& job, const SlabMesh& slab, const Stretch& stretch,
  const MeshTarget& target, const Threads& threads)
{
  const Mesh& mesh = slab.mesh;
  const Counts count = stretch.Size();
  const Counts& from = stretch.begin;
  const Counts& to = target.first;
  const auto copyVectors = [&](const auto* source, auto* destination)
  {
    if (destination != nullptr)
    {
      threads.Generate(destination + 3 * to.points, 3 * count.points,
        [first = source + 3 * from.points](std::size_t i) { return first[i]; });
    }
  };
  mesh.doublePoints
    ? copyVectors(static_cast<const double*>(mesh.points), static_cast<double*>(target.points))
    : copyVectors(static_cast<const float*>(mesh.points), static_cast<float*>(target.points));
  copyVectors(mesh.normals, target.normals);
  copyVectors(mesh.gradients, target.gradients);

  const auto renumber = [&](auto* ids)
  {
    mesh.WithTriangles(
      [&](const auto* source)
      {
        threads.Generate(ids + 3 * to.triangles, 3 * count.triangles,
          [first = source + 3 * from.triangles, shift = to.points - from.points](std::size_t i)
          { return static_cast<std::decay_t<decltype(*ids)>>(first[i] + shift); });
      });
  };
  target.wideIds ? renumber(static_cast<std::int64_t*>(target.triangles))
                 : renumber(static_cast<std::int32_t*>(target.triangles));

  const std::int64_t width = job.volume.size[0];
  const std::int64_t height = job.volume.size[1];
  if (target.pointSources != nullptr)
  {
    const std::int64_t shift = slab.firstSlice * width * height;
    threads.Generate(target.pointSources + to.points, count.points,
      [&](std::size_t i) { return mesh.pointSources[from.points + i].Shifted(shift); });
  }
  const std::int64_t cells = slab.firstSlice * (width + 1) * (height + 1);
  if (target.pointEdges != nullptr)
  {
    threads.Generate(target.pointEdges + to.points, count.points,
      [&](std::size_t i) { return mesh.pointEdges[from.points + i] + 4 * cells; });
  }
  if (target.triangleCells != nullptr)
  {
    threads.Generate(target.triangleCells + to.triangles, count.triangles,
      [&](std::size_t i) { return mesh.triangleCells[from.triangles + i] + cells; });
  }
}

}

Mesh JoinSlabs(
  const IsosurfaceJob& job, const Slab& owned, std::vector<SlabMesh> slabs, const Threads& threads)
{
  std::sort(slabs.begin(), slabs.end(),
    [](const SlabMesh& a, const SlabMesh& b) { return a.slab.begin < b.slab.begin; });
  std::vector<SurfaceCounts> counts(job.request.isovalues.size());
  for (std::size_t i = 0; i < counts.size(); ++i)
  {
    auto& [total, stretch] = counts[i];
    for (const SlabMesh& slab : slabs)
    {
      total = total + slab.mesh.owned[i].Size();
      stretch.begin = slab.slab.end <= owned.begin ? total : stretch.begin;
      stretch.end = slab.slab.end <= owned.end ? total : stretch.end;
    }
  }
  const MeshLayout layout(job, counts);
  Block block = HostResultPool().Acquire(layout.Parts().rest);
  for (std::size_t i = 0; i < counts.size(); ++i)
  {
    MeshTarget target = layout.Target(block.get(), i);
    for (const SlabMesh& slab : slabs)
    {
      CopyStretch(job, slab, slab.mesh.owned[i], target, threads);
      target.first = target.first + slab.mesh.owned[i].Size();
    }
  }
  layout.FillRest(block.get(), threads);
  return layout.MakeMesh(std::move(block));
}

}
