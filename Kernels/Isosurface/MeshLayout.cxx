#include "Isosurface/MeshLayout.h"

#include "Mesh/Packing.h"

namespace voxelcut
{
namespace
{

ScalarType TypeOf(Attribute attribute, const IsosurfaceJob& job, bool wideIds)
{
  switch (attribute)
  {
    case Attribute::Triangles:
    case Attribute::Offsets:
      return wideIds ? ScalarType::Int64 : ScalarType::Int32;
    case Attribute::Points:
    case Attribute::PlainPoints:
      return job.doublePoints ? ScalarType::Float64 : ScalarType::Float32;
    case Attribute::Normals:
    case Attribute::Gradients:
      return ScalarType::Float32;
    case Attribute::Scalars:
      return job.scalarType;
    default:
      return ScalarType::Int64;
  }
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
    shape_.owned.push_back({ firsts_.back() + owned.begin, firsts_.back() + owned.end });
    firsts_.push_back(firsts_.back() + total);
  }
  shape_.counts = firsts_.back();
  shape_.volumeSize = job.volume.size;
  const IsosurfaceRequest& request = job.request;
  const bool wideIds = request.wideIds || NeedsWideIds(shape_.counts);
  const AttributeSet ofLabels = { Attribute::Sides, Attribute::Colours };
  for (const Attribute attribute : AllAttributes)
  {
    if (attribute == Attribute::Triangles || attribute == Attribute::Points ||
      (request.attributes.Has(attribute) && !ofLabels.Has(attribute) &&
        (attribute != Attribute::PlainPoints || request.improve)))
    {
      shape_.Add(attribute, TypeOf(attribute, job, wideIds));
    }
  }
  shape_[Attribute::Triangles].deviceType =
    TypeOf(Attribute::Triangles, job, NeedsWideIds(shape_.counts));
  if (const std::size_t bytes = PackedBytes(shape_, OnHost); bytes > request.slab.meshBytesLimit)
  {
    throw MeshTooLarge(bytes);
  }
}

MeshTarget MeshLayout::Target(const Mesh& mesh, std::size_t isovalue) const
{
  const auto at = [&](Attribute attribute) -> void*
  { return mesh.device == OnHost ? mesh[attribute].host : mesh[attribute].device; };
  const MeshArray& ids = mesh[Attribute::Triangles];
  const ScalarType idType = mesh.device == OnHost ? ids.type : ids.deviceType;
  return { job_.map, firsts_[isovalue], mesh.HasDoublePoints(), idType == ScalarType::Int64,
    at(Attribute::Points), static_cast<float*>(at(Attribute::Normals)),
    static_cast<float*>(at(Attribute::Gradients)),
    static_cast<PointSource*>(at(Attribute::Sources)), at(Attribute::Triangles),
    static_cast<std::int64_t*>(at(Attribute::Cells)),
    static_cast<std::int64_t*>(at(Attribute::Edges)) };
}

void MeshLayout::FillRest(Mesh& mesh, const Threads& threads) const
{
  mesh.FillOffsets(threads);
  MeshArray& scalars = mesh[Attribute::Scalars];
  ForEachScalar(scalars.host,
    [&](auto* first, std::size_t count, auto value)
    {
      threads.Generate(first, count, [=](std::size_t) { return value; });
      Ranges& ranges = scalars.ranges ? *scalars.ranges : scalars.ranges.emplace(scalars.type, 1);
      ranges.Include(first, std::min<std::size_t>(count, 1));
    });
}

}
