#include "Isosurface/SlabJoin.h"

#include "Core/HostMemory.h"
#include "Isosurface/MeshLayout.h"
#include "Mesh/Packing.h"

namespace voxelcut
{
namespace
{

/// Copies a stretch of a slab's mesh to the place `to` of the whole.
void CopyStretch(const SlabMesh& slab, const Stretch& stretch, const Mesh& whole, const Counts& to,
  const Threads& threads)
{
  const Mesh& mesh = slab.mesh;
  // `change` turns each of the slab's values, which are of the type of `zero`, into the whole's.
  const auto copy = [&](Attribute attribute, auto zero, const auto& change)
  {
    using From = decltype(zero);
    using To = decltype(change(zero));
    const MeshArray& array = mesh[attribute];
    const std::size_t values = array.TupleBytes() / sizeof(From);
    if (array.host != nullptr)
    {
      threads.Generate(whole.Host<To>(attribute) + values * array.TuplesOf(to),
        values * array.TuplesOf(stretch.Size()),
        [change, first = mesh.Host<From>(attribute) + values * array.TuplesOf(stretch.begin)](
          std::size_t i) { return change(first[i]); });
    }
  };
  for (const Attribute attribute :
    { Attribute::Points, Attribute::PlainPoints, Attribute::Normals, Attribute::Gradients })
  {
    copy(attribute, std::byte{}, [](std::byte value) { return value; });
  }
  mesh.WithTriangles(
    [&](const auto* ids)
    {
      const std::decay_t<decltype(*ids)> zero = 0;
      const std::uint64_t shift = to.points - stretch.begin.points;
      whole.WithTriangles(
        [&](auto* target)
        {
          using Id = std::decay_t<decltype(*target)>;
          copy(Attribute::Triangles, zero, [=](auto id) { return static_cast<Id>(id + shift); });
        });
    });

  const std::int64_t width = whole.volumeSize[0];
  const std::int64_t height = whole.volumeSize[1];
  const std::int64_t samples = slab.firstSlice * width * height;
  const std::int64_t cells = slab.firstSlice * (width + 1) * (height + 1);
  copy(Attribute::Sources, PointSource{},
    [=](const PointSource& source) { return source.Shifted(samples); });
  copy(Attribute::Edges, std::int64_t{}, [=](std::int64_t edge) { return edge + 4 * cells; });
  copy(Attribute::Cells, std::int64_t{}, [=](std::int64_t cell) { return cell + cells; });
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
  Mesh whole = layout.Shape();
  Place(whole, HostResultPool().Acquire(PackedBytes(whole, OnHost)), OnHost);
  Counts copied{};
  for (std::size_t i = 0; i < counts.size(); ++i)
  {
    for (const SlabMesh& slab : slabs)
    {
      CopyStretch(slab, slab.mesh.owned[i], whole, copied, threads);
      copied = copied + slab.mesh.owned[i].Size();
    }
  }
  layout.FillRest(whole, threads);
  if (job.request.ranges)
  {
    whole.CompleteRanges(threads);
  }
  return whole;
}

}
