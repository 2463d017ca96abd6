// The order of the passes, and what is kept between updates, for either executor.
#pragma once

#include "Isosurface/Delivery.h"
#include "Isosurface/Index/BrickList.h"
#include "Isosurface/Index/IntervalTree.h"
#include "Isosurface/Index/KdTree.h"
#include "Isosurface/Index/Octree.h"
#include "Isosurface/Index/Quadtree.h"
#include "Isosurface/Sweep.h"
#include "Mesh/Packing.h"

namespace voxelcut
{

template <class Executor>
class Pipeline : public IsosurfaceEngine
{
public:
  explicit Pipeline(const ExecutionOptions& options)
    : executor_(options)
  {
  }

  Mesh Extract(const IsosurfaceJob& job, StageClock& clock, const Progress& progress) override
  {
    const typename Executor::Scope scope(executor_);
    const BrickedVolume volume = Prepare(job, clock, progress.Part(0, 0.3));
    const std::vector<double>& isovalues = job.request.isovalues;
    const auto share = [&](double from, double to, std::size_t i)
    {
      const double step = (to - from) / static_cast<double>(isovalues.size());
      const double start = from + step * static_cast<double>(i);
      return progress.Part(start, start + step);
    };

    std::vector<Sweep<Executor>> sweeps(isovalues.size());
    std::vector<SurfaceCounts> counts;
    for (std::size_t i = 0; i < sweeps.size(); ++i)
    {
      const Progress part = share(0.3, 0.5, i);
      sweeps[i].Search(executor_, *index_, volume.grid, isovalues[i], part.Part(0, 0.2));
      clock.Lap("search");
      const Counts total = sweeps[i].Count(executor_, volume, table_.Data(), part.Part(0.2, 1));
      const auto before = [&](int layer)
      { return sweeps[i].Before(executor_, volume.grid, layer, total); };
      const SlabPlace& slab = job.request.slab;
      counts.push_back({ total, { before(slab.firstOwnedLayer), before(slab.endOfOwnedLayers) } });
      clock.Lap("count");
    }

    const MeshLayout layout(job, counts);
    Mesh mesh = layout.Shape();
    Place(mesh, executor_.Result(PackedBytes(mesh, executor_.Device())), executor_.Device());
    const double middle = job.request.improve ? 0.52 : 0.7;
    for (std::size_t i = 0; i < sweeps.size(); ++i)
    {
      EmitTriangles(executor_, volume.grid, sweeps[i].Active(), table_.Data(),
        layout.Target(mesh, i), share(0.5, middle, i));
    }
    const MeshArray& plain = mesh[Attribute::PlainPoints];
    std::byte* plainPoints = mesh.device == OnHost ? plain.host : plain.device;
    const auto placePoints = [&](HostVectorRanges* ranges)
    {
      for (std::size_t i = 0; i < sweeps.size(); ++i)
      {
        MeshTarget target = layout.Target(mesh, i);
        target.ranges = ranges;
        PlacePoints(volume, sweeps[i].Active(), target,
          job.request.improve ? counts[i].total : Counts{}, plainPoints, clock,
          share(middle, 0.95, i));
      }
    };
    Deliver(executor_, job.request, layout, placePoints, clock, mesh);
    progress.Report();
    return mesh;
  }

  std::vector<std::vector<std::uint32_t>> FindBricks(
    const IsosurfaceJob& job, StageClock& clock) override
  {
    const typename Executor::Scope scope(executor_);
    const BrickedVolume volume = Prepare(job, clock, {});
    std::vector<std::vector<std::uint32_t>> found;
    for (const double isovalue : job.request.isovalues)
    {
      Sweep<Executor> sweep;
      sweep.Search(executor_, *index_, volume.grid, isovalue, {});
      found.emplace_back(sweep.Active().count);
      executor_.Read(sweep.Active().list, found.back().size(), found.back().data());
      clock.Lap("search");
    }
    return found;
  }

  MemoryPeaks Peaks() const override { return executor_.Peaks(); }

private:
  /// `toImprove` are the surface's counts, or zero to leave it as it is.
  void PlacePoints(const BrickedVolume& volume, const ActiveBricks& active, MeshTarget target,
    const Counts& toImprove, std::byte* plainPoints, StageClock& clock, const Progress& progress)
  {
    if (toImprove.triangles > UINT32_MAX)
    {
      throw InvalidInput(Message("A surface of ", toImprove.triangles,
                           " triangles is too large to improve at once."),
        { { "set ", Setting::MemoryLimit, " so that it is done in slabs" }, "crop the volume" });
    }
    const auto vertices = executor_.template Scratch<Vertex>(toImprove.points);
    const auto edges = executor_.template Scratch<HomeEdge>(toImprove.points);
    target.vertices = vertices.Data();
    target.edges = edges.Data();
    const double share = toImprove.points > 0 ? 0.06 : 1;
    EmitPoints(executor_, volume, active, target, progress.Part(0, share));
    if (toImprove.points > 0)
    {
      if (plainPoints != nullptr)
      {
        const std::size_t pointBytes = target.doublePoints ? 24 : 12;
        const std::size_t start = target.first.points * pointBytes;
        executor_.Copy(plainPoints + start, static_cast<std::byte*>(target.points) + start,
          toImprove.points * pointBytes);
      }
      executor_.Wait();
      clock.Lap("emit");
      ImproveTriangles(
        executor_, volume, active, table_.Data(), target, toImprove, progress.Part(share, 1));
      executor_.Wait();
      clock.Lap("improve");
    }
  }

  /// Brings the samples and the index up to date. Whatever is stale is dropped first, so that a
  /// failure or an abort leaves nothing half made.
  BrickedVolume Prepare(const IsosurfaceJob& job, StageClock& clock, const Progress& progress)
  {
    if (table_.Data() == nullptr)
    {
      table_ = executor_.ScratchCopy(GetCaseTable());
    }
    if (!samples_ || !(loaded_ == job.volume))
    {
      index_.reset();
      samples_.reset();
      samples_ = executor_.Load(job.volume, progress.Part(0, 0.6));
      loaded_ = job.volume;
      clock.Lap("load");
    }
    const BrickedVolume volume = { samples_.get(), loaded_.type,
      MakeBrickGrid(loaded_.size, job.region, job.request.slab.firstSample) };
    if (!index_ || structure_ != job.structure || !(region_ == job.region) ||
      firstSample_ != job.request.slab.firstSample)
    {
      index_.reset();
      index_ = BuildIndex(job.structure, volume, progress.Part(0.6, 1));
      structure_ = job.structure;
      region_ = job.region;
      firstSample_ = job.request.slab.firstSample;
      executor_.Wait();
      clock.Lap("index");
    }
    return volume;
  }

  std::unique_ptr<BrickIndex<Executor>> BuildIndex(
    Structure structure, const BrickedVolume& volume, const Progress& progress)
  {
    switch (structure)
    {
      case Structure::None:
        return std::make_unique<NoIndex<Executor>>(volume);
      case Structure::KdTree:
        return Build<KdTree<Executor>>(volume, progress);
      case Structure::IntervalTree:
        return Build<IntervalTree<Executor>>(volume, progress);
      case Structure::Quadtree:
        return Build<Quadtree<Executor>>(volume, progress);
      case Structure::Octree:
        return Build<Octree<Executor>>(volume, progress);
      default:
        return Build<BrickList<Executor>>(volume, progress);
    }
  }

  template <class Index>
  std::unique_ptr<Index> Build(const BrickedVolume& volume, const Progress& progress)
  {
    auto index = std::make_unique<Index>(executor_, volume, progress.Part(0, 0.7));
    if constexpr (!std::is_same_v<Index, BrickList<Executor>>)
    {
      index->Build(executor_, progress.Part(0.7, 1));
      // No later pass wants the sorts' working memory.
      executor_.TrimScratch();
    }
    return index;
  }

  Executor executor_;
  Buffer<CaseTable> table_;
  Volume loaded_;
  std::shared_ptr<const void> samples_;
  Structure structure_ = Structure::None;
  Region region_;
  std::array<int, 3> firstSample_{};
  std::unique_ptr<BrickIndex<Executor>> index_;
};

}
