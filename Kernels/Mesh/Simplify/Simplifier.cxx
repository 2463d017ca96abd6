#include "Mesh/Simplify/Simplifier.h"

#include "Core/HostMemory.h"
#include "Mesh/Packing.h"
#include "Mesh/Simplify/Engine.h"

#include <cmath>

namespace voxelcut
{
namespace
{

std::unique_ptr<simplify::Engine> MakeEngine(const ExecutionOptions& options)
{
#ifdef VOXELCUT_HAS_CUDA
  if (options.backend == Backend::Cuda)
  {
    return simplify::MakeCudaEngine(options);
  }
#endif
  return simplify::MakeCpuEngine(options);
}

Note WhyItStopped(const simplify::Outcome& outcome, const SimplifyLimits& limits)
{
  using simplify::Obstacle;
  const std::string start = Message("Simplifying stopped at ",
    outcome.simplified.mesh.counts.triangles, " triangles, because fewer would ");
  if (limits.tolerance > 0)
  {
    return Note(
      start + "leave the tolerance or spoil the mesh.", { { "raise ", Setting::Tolerance } });
  }
  if (outcome.commonest == Obstacle::LongestEdge)
  {
    return Note(start + "need longer edges.", { { "raise ", Setting::LongestEdge } });
  }
  return Note(start +
      (outcome.commonest == Obstacle::Crossing   ? "cross or nearly touch. "
          : outcome.commonest == Obstacle::Shape ? "be slivers. "
                                                 : "change its topology. ") +
      "Every speck, hole and thin part needs some, and open borders keep all their points.",
    { "if it comes from a scan, a median or dropping specks allows fewer" });
}

/// Gives each triangle the input's sides and colours, on the host.
void CopyWalls(const Mesh& input, const SimplifySettings& settings, Simplified& result)
{
  Mesh& mesh = result.mesh;
  const Threads threads;
  for (const Attribute attribute : { Attribute::Sides, Attribute::Colours })
  {
    if (const MeshArray& from = input[attribute]; input.Has(attribute))
    {
      const std::size_t bytes = from.TupleBytes();
      const auto both = std::make_shared<std::array<Block, 2>>(
        std::array{ mesh.hostStorage, HostBlock(bytes * mesh.counts.triangles + 1) });
      std::byte* values = (*both)[1].get();
      threads.ForEach(mesh.counts.triangles, 8192,
        [&](std::size_t i)
        { std::copy_n(from.host + bytes * result.triangleOrigins[i], bytes, values + bytes * i); });
      mesh.Add(attribute, from.type, values);
      mesh.hostStorage = Block(both, mesh.hostStorage.get());
    }
  }
  if (settings.ranges)
  {
    mesh.CompleteRanges(threads);
  }
}

}

Mesh simplify::ShapeOf(const SimplifySettings& settings, bool doublePoints)
{
  Mesh shape;
  const ScalarType ids = settings.wideIds ? ScalarType::Int64 : ScalarType::Int32;
  shape.Add(Attribute::Triangles, ids);
  shape[Attribute::Triangles].deviceType = ScalarType::Int32;
  shape.Add(Attribute::Points, doublePoints ? ScalarType::Float64 : ScalarType::Float32);
  if (settings.attributes.Has(Attribute::Normals))
  {
    shape.Add(Attribute::Normals, ScalarType::Float32);
  }
  if (settings.attributes.Has(Attribute::Offsets))
  {
    shape.Add(Attribute::Offsets, ids);
  }
  return shape;
}

void SimplifyLimits::Check() const
{
  if (triangles < 0)
  {
    throw InvalidInput(Message("The number of triangles is ", triangles, ". Give 0 or more."));
  }
  for (const auto& [length, name] :
    { std::pair{ tolerance, "tolerance" }, { longestEdge, "longest edge" } })
  {
    if (!(length >= 0 && std::isfinite(length)))
    {
      throw InvalidInput(Message("The ", name, " is ", length, ". Give a length, or 0 for none."));
    }
  }
}

Simplifier::Simplifier()
  : engines_(MakeEngine)
{
}

Simplifier::~Simplifier() = default;

void Simplifier::SetOptions(ExecutionOptions options)
{
  options.otherDevices.clear();
  engines_.SetOptions(options);
}

Simplified Simplifier::Run(
  const Mesh& mesh, const SimplifySettings& settings, const Progress& progress)
{
  settings.limits.Check();
  if (mesh.counts.triangles > MostTriangles || mesh.counts.points > 3 * MostTriangles)
  {
    throw InvalidInput(Message("The mesh has ", mesh.counts.triangles, " triangles and ",
      mesh.counts.points, " points, and at most ", MostTriangles,
      " triangles can be simplified. Take a median of the scan, or crop it."));
  }
  simplify::Outcome outcome;
  ExecutionReport execution;
  if (Mesh& empty = outcome.simplified.mesh; mesh.counts.triangles == 0)
  {
    empty = simplify::ShapeOf(settings, mesh.HasDoublePoints());
    empty.owned = { {} };
    Place(empty, HostBlock(PackedBytes(empty, OnHost) + 1), OnHost);
    empty.FillOffsets(Threads());
  }
  else
  {
    const auto triangles = static_cast<double>(mesh.counts.triangles);
    const double effort = settings.limits.tolerance > 0 ? 12 : 1;
    engines_.Run(execution,
      { 1e-3, effort * 12e-6 * triangles, effort * (50e-3 + 50e-9 * triangles) },
      [&](simplify::Engine& engine, StageClock& clock)
      { outcome = engine.Run(mesh, settings, clock, progress); });
  }
  Simplified& result = outcome.simplified;
  result.figures.inputTriangles = mesh.counts.triangles;
  result.execution = std::move(execution);
  result.figures.warning = outcome.stalled ? WhyItStopped(outcome, settings.limits) : Note();
  CopyWalls(mesh, settings, result);
  return std::move(result);
}

void CarryOver(const std::vector<PointOrigin>& origins, const void* values, ScalarType type,
  int components, void* target, const Threads& threads)
{
  DispatchScalarType(type,
    [&](auto zero)
    {
      using T = decltype(zero);
      threads.Generate(static_cast<T*>(target), origins.size() * components,
        [&](std::size_t i)
        {
          const PointOrigin& origin = origins[i / components];
          const auto at = [&](int corner)
          {
            return static_cast<const T*>(
              values)[std::size_t{ origin.points[corner] } * components + i % components];
          };
          if constexpr (std::is_floating_point_v<T>)
          {
            const T mixed =
              at(0) + (at(1) - at(0)) * origin.second + (at(2) - at(0)) * origin.third;
            return std::isfinite(mixed) ? mixed : at(0);
          }
          return at(0);
        });
    });
}

}
