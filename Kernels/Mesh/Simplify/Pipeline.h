// The steps of simplifying, for either executor.
#pragma once

#include "Core/Arrays.h"
#include "Mesh/Delivery.h"
#include "Mesh/Packing.h"
#include "Mesh/Simplify/Output.h"
#include "Mesh/Simplify/Rounds.h"

namespace voxelcut::simplify
{
inline namespace VOXELCUT_PER_COMPILER
{

template <class Executor>
class Pipeline : public Engine
{
public:
  explicit Pipeline(const ExecutionOptions& options)
    : executor_(options)
  {
  }

  Outcome Run(const Mesh& mesh, const SimplifySettings& settings, StageClock& clock,
    const Progress& progress) override
  {
    const typename Executor::Scope scope(executor_);
    // Nothing is of use to the next run, so no memory waits for one.
    const std::unique_ptr<Executor, void (*)(Executor*)> trim(&executor_,
      [](Executor* executor)
      {
        executor->TrimScratch();
        executor->TrimResident();
      });
    std::vector<Block> copies;
    const Input input = Load(mesh, copies, progress.Part(0, 0.02));
    clock.Lap("load");
    Storage storage = Prepare(executor_, input, mesh.counts);
    executor_.TrimScratch();
    clock.Lap("sort");
    if (storage.faceCount == 0)
    {
      throw InvalidInput("Every triangle has two corners at one point. Check the faces.");
    }
    const SimplifyLimits& limits = settings.limits;
    const double scale = storage.surface.frame.scale;
    // A little short of them, so that no rounding takes a result past one.
    const auto inFrame = [&](double length)
    { return length > 0 ? static_cast<float>(std::min(0.999 * length * scale, 1e6)) : Vast; };
    storage.surface.tolerance = inFrame(limits.tolerance);
    storage.surface.longestEdge = inFrame(limits.longestEdge);
    const auto target = static_cast<std::uint32_t>(limits.Any()
        ? std::min<std::int64_t>(limits.triangles, storage.faceCount)
        : (storage.faceCount + 9) / 10);

    Rounds<Executor> rounds(executor_, clock, storage);
    rounds.Run(target, progress.Part(0.05, 0.9));
    Outcome outcome;
    outcome.stalled = target > 0 && rounds.draft.live.count > target;
    outcome.commonest = outcome.stalled ? rounds.CommonestObstacle() : outcome.commonest;
    outcome.simplified =
      Describe(rounds, settings, mesh.Has(Attribute::Sides) || mesh.Has(Attribute::Colours));
    clock.Lap("distance");
    progress.Report(49, 50);
    outcome.simplified.mesh = Write(rounds, settings);
    clock.Lap("deliver");
    return outcome;
  }

  MemoryPeaks Peaks() const override { return executor_.Peaks(); }

private:
  /// `copies` keeps what had to be moved.
  Input Load(const Mesh& mesh, std::vector<Block>& copies, const Progress& progress)
  {
    const int device = executor_.Device();
    const auto load = [&](Attribute attribute) -> std::pair<const void*, ScalarType>
    {
      const MeshArray& array = mesh[attribute];
      if (array.device != nullptr && mesh.device == device)
      {
        return { array.device, array.deviceType };
      }
      if (!mesh.Has(attribute) || (array.host != nullptr && device == OnHost))
      {
        return { array.host, array.type };
      }
      const ScalarType type = array.host != nullptr ? array.type : array.deviceType;
      const std::size_t bytes = mesh.Tuples(attribute) * array.components * SizeOf(type);
      if (array.host == nullptr)
      {
        return { copies.emplace_back(Transferred(array.device, bytes, mesh.device, device)).get(),
          type };
      }
      copies.push_back(executor_.template Resident<std::byte>(bytes).Share());
      executor_.Upload(copies.back().get(), array.host, bytes, progress);
      return { copies.back().get(), type };
    };
    const auto [ids, idType] = load(Attribute::Triangles);
    return { load(Attribute::Points).first, ids, load(Attribute::Sides).first,
      mesh.HasDoublePoints(), idType == ScalarType::Int64,
      static_cast<int>(SizeOf(mesh[Attribute::Sides].type)) };
  }

  Simplified Describe(Rounds<Executor>& rounds, const SimplifySettings& settings, bool hasWalls)
  {
    const Draft& draft = rounds.draft;
    const Original& original = rounds.original;
    if (!rounds.originalNodes.Data())
    {
      rounds.IndexOriginal();
    }
    rounds.IndexDraft();
    const float distance = draft.live.count < original.count
      ? Least(DistanceBetween(executor_, draft, original), draft.tolerance)
      : 0;
    Simplified result;
    result.figures.distance = distance / draft.frame.scale;
    const float reach = distance / 4 + Frame::Width * 1e-6F;
    if (settings.origins)
    {
      result.pointOrigins = FindPointOrigins(executor_, draft, original, rounds.livePoints, reach);
    }
    if (settings.origins || hasWalls)
    {
      result.triangleOrigins =
        FindTriangleOrigins(executor_, draft, original, settings.origins, reach);
    }
    return result;
  }

  Mesh Write(const Rounds<Executor>& rounds, const SimplifySettings& settings)
  {
    Mesh mesh = ShapeOf(settings, rounds.draft.input.doublePoints);
    mesh.counts = { rounds.livePoints.count, rounds.draft.live.count };
    mesh.owned = { { {}, mesh.counts } };
    Place(mesh, executor_.Result(PackedBytes(mesh, executor_.Device())), executor_.Device());
    WriteMesh(executor_, rounds.draft, rounds.livePoints, rounds.places.Data(), mesh);
    Deliver(executor_, settings.residence, settings.ranges, mesh);
    return mesh;
  }

  Executor executor_;
};

}
}
