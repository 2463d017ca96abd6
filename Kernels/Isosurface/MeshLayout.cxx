#include "Isosurface/MeshLayout.h"

namespace voxelcut
{
namespace
{

template <class Id>
void FillOffsets(Id* offsets, std::size_t count, const Threads& threads)
{
  threads.Generate(offsets, count, [](std::size_t i) { return static_cast<Id>(3 * i); });
}

}

bool NeedsWideIds(const Counts& total)
{
  return total.points > INT32_MAX || 3 * total.triangles > INT32_MAX;
}

MeshLayout::MeshLayout(const IsosurfaceJob& job, const std::vector<SurfaceCounts>& counts)
  : job_(job)
  , firsts_(1)
{
  for (const auto& [total, owned] : counts)
  {
    owned_.push_back({ firsts_.back() + owned.begin, firsts_.back() + owned.end });
    firsts_.push_back(firsts_.back() + total);
  }
  const auto [points, triangles] = firsts_.back();
  const IsosurfaceRequest& request = job.request;
  wideIds_ = request.wideIds || NeedsWideIds(firsts_.back());
  const std::size_t idBytes = wideIds_ ? 8 : 4;

  std::size_t& end = parts_.rest;
  const auto append = [&](Array& array, std::size_t count, std::size_t valueBytes, bool wanted)
  {
    array.offset = (end + valueBytes - 1) / valueBytes * valueBytes;
    array.bytes = wanted ? count * valueBytes : 0;
    end = wanted ? array.offset + array.bytes : end;
  };
  append(triangles_, 3 * triangles, idBytes, true);
  parts_.early = end;
  parts_.padding = end = (end + 7) / 8 * 8;
  // Wide values go first, so that the download has no gaps of padding in it.
  append(pointSources_, points * sizeof(PointSource) / 8, 8, request.sources);
  append(triangleCells_, triangles, 8, request.sources);
  append(pointEdges_, points, 8, request.pointEdges);
  append(points_, 3 * points, job.doublePoints ? sizeof(double) : sizeof(float), true);
  append(normals_, 3 * points, sizeof(float), request.normals);
  append(gradients_, 3 * points, sizeof(float), request.gradients);
  parts_.late = end;
  append(offsets_, triangles + 1, idBytes, request.offsets);
  append(scalars_, points, SizeOf(job.volume.type), request.scalars);
  if (end > request.slab.meshBytesLimit)
  {
    throw MeshTooLarge(end);
  }
}

MeshTarget MeshLayout::Target(std::byte* block, std::size_t isovalue) const
{
  return { job_.map, firsts_[isovalue], job_.doublePoints, wideIds_, points_.In(block),
    normals_.In<float>(block), gradients_.In<float>(block), pointSources_.In<PointSource>(block),
    triangles_.In(block), triangleCells_.In<std::int64_t>(block),
    pointEdges_.In<std::int64_t>(block) };
}

void MeshLayout::FillRest(std::byte* block, const Threads& threads) const
{
  if (wideIds_)
  {
    FillOffsets(offsets_.In<std::int64_t>(block), offsets_.bytes / 8, threads);
  }
  else
  {
    FillOffsets(offsets_.In<std::int32_t>(block), offsets_.bytes / 4, threads);
  }
  for (std::size_t i = 0; scalars_.bytes > 0 && i + 1 < firsts_.size(); ++i)
  {
    DispatchScalarType(job_.volume.type,
      [&](auto zero)
      {
        using T = decltype(zero);
        const T value = SaturatingCast<T>(job_.request.isovalues[i]);
        threads.Generate(scalars_.In<T>(block) + firsts_[i].points,
          firsts_[i + 1].points - firsts_[i].points, [=](std::size_t) { return value; });
      });
  }
}

Mesh MeshLayout::MakeMesh(Block block) const
{
  std::byte* base = block.get();
  return { std::move(block), firsts_.back().points, firsts_.back().triangles, job_.doublePoints,
    wideIds_, points_.In(base), triangles_.In(base), offsets_.In(base), normals_.In<float>(base),
    gradients_.In<float>(base), scalars_.In(base), pointSources_.In<PointSource>(base),
    triangleCells_.In<std::int64_t>(base), pointEdges_.In<std::int64_t>(base), job_.volume.size,
    parts_.rest, owned_ };
}

}
