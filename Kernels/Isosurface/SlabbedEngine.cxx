#include "Isosurface/SlabbedEngine.h"

#include "Core/Grid.h"
#include "Isosurface/MeshLayout.h"
#include "Isosurface/SlabJoin.h"
#include "Isosurface/SlabPlan.h"

#include <mutex>

namespace voxelcut
{
namespace
{

class SlabbedEngine : public IsosurfaceEngine
{
public:
  SlabbedEngine(ExecutionOptions options, Engines<IsosurfaceEngine>::Factory makeWorker)
    : options_(std::move(options))
    , makeWorker_(makeWorker)
    , threads_(options_.threads)
  {
    if (options_.backend == Backend::Cpu)
    {
      options_.otherDevices.clear();
    }
  }

  Mesh Extract(const IsosurfaceJob& job, StageClock& clock, const Progress& progress) override
  {
    const bool onGpu = options_.backend == Backend::Cuda;
    const std::size_t devices = options_.Devices().size();
    const std::size_t share = job.volume.PackedBytes() / devices;
    std::size_t room = RoomOfEach(WorkerOptions(options_, 1));
    const bool isReadInPlace = !onGpu && job.volume.stride == 1;
    if ((isReadInPlace || share <= room) && !(job.volume == tooLarge_))
    {
      try
      {
        // Each device keeps its share for the next isovalue.
        Hire(WorkerOptions(options_, 1));
        return devices == 1 ? workers_[0]->Extract(job, clock, progress)
                            : InSlabs(job, SIZE_MAX, clock, progress);
      }
      catch (const OutOfMemory&)
      {
        if ((!onGpu && options_.memoryLimit == 0) || job.volume.device != OnHost)
        {
          throw;
        }
        tooLarge_ = job.volume;
      }
    }
    try
    {
      // With two on each GPU, one's transfers overlap the other's work.
      Hire(WorkerOptions(options_, onGpu ? 2 : 1));
      room = std::min(RoomOfEach(hired_), share);
      return InSlabs(job, room / 2, clock, progress);
    }
    catch (const OutOfMemory&)
    {
      if (!onGpu)
      {
        throw;
      }
    }
    // One layer may fit in all of the memory, though not in a share of it.
    Hire({ options_ });
    return InSlabs(job, 0, clock, progress);
  }

  std::vector<std::vector<std::uint32_t>> FindBricks(
    const IsosurfaceJob& job, StageClock& clock) override
  {
    Hire(WorkerOptions(options_, 1));
    return workers_[0]->FindBricks(job, clock);
  }

  MemoryPeaks Peaks() const override { return SumOfPeaks(workers_); }

private:
  static std::size_t RoomOfEach(const std::vector<ExecutionOptions>& workers)
  {
    std::size_t room = SIZE_MAX;
    for (const ExecutionOptions& worker : workers)
    {
      room = std::min(room, worker.memoryLimit == 0 ? SIZE_MAX : worker.memoryLimit);
    }
    return room;
  }

  void Hire(const std::vector<ExecutionOptions>& wanted)
  {
    if (wanted != hired_)
    {
      hired_.clear();
      workers_.clear();
      for (const ExecutionOptions& options : wanted)
      {
        workers_.push_back(makeWorker_(options));
      }
      hired_ = wanted;
    }
  }

  /// `slabBytes` is the most that a slab's samples should take.
  Mesh InSlabs(
    const IsosurfaceJob& job, std::size_t slabBytes, StageClock& clock, const Progress& progress)
  {
    const Volume& volume = job.volume;
    const SlabPlan plan(volume.size, job.request);
    const std::size_t sliceBytes = volume.PackedBytes() / volume.size[2];
    const Slab owned = plan.OwnedLayers();
    const std::size_t thickness = std::min(plan.LayersWithin(slabBytes / sliceBytes),
      (owned.end - owned.begin + workers_.size() - 1) / workers_.size());
    // No slab straddles an end of what is owned.
    std::vector<Slab> slabs;
    for (const Slab& part : { owned, Slab{ 0, owned.begin }, Slab{ owned.end, plan.Layers().end } })
    {
      const std::vector<Slab> more = EvenSlabs(part, thickness);
      slabs.insert(slabs.end(), more.begin(), more.end());
    }

    std::mutex mutex;
    std::vector<SlabMesh> meshes;
    const auto contour = [&](std::size_t worker, const Slab& slab)
    {
      const Interval slices = plan.Slices(slab);
      Volume part = volume;
      part.data = static_cast<const char*>(volume.data) + slices.first * sliceBytes * volume.stride;
      part.size[2] = slices.last - slices.first + 1;
      IsosurfaceRequest request = plan.Request(slab);
      request.attributes.Set(Attribute::Offsets, false);
      request.attributes.Set(Attribute::Scalars, false);
      request.residence = Residence::Host;
      request.ranges = request.wideIds = false;
      std::vector<Stage> stages;
      StageClock unused(stages);
      Mesh mesh = workers_[worker]->Extract(
        { part, request, request.region.value_or(Region()), MakeWorldMap(request.geometry),
          job.structure, job.doublePoints, job.scalarType },
        unused, {});
      const std::lock_guard lock(mutex);
      meshes.push_back({ slab, slices.first, std::move(mesh) });
    };
    ForSlabs(workers_.size(), slabs, contour, progress.Part(0, 0.9));
    clock.Lap("slabs");
    Mesh whole = JoinSlabs(job, owned, std::move(meshes), threads_);
    clock.Lap("join");
    progress.Report();
    return whole;
  }

  ExecutionOptions options_;
  Engines<IsosurfaceEngine>::Factory makeWorker_;
  Threads threads_;
  std::vector<ExecutionOptions> hired_;
  std::vector<std::unique_ptr<IsosurfaceEngine>> workers_;
  Volume tooLarge_; // The last volume that memory ran out on.
};

}

std::unique_ptr<IsosurfaceEngine> MakeSlabbedEngine(
  const ExecutionOptions& options, Engines<IsosurfaceEngine>::Factory makeWorker)
{
  return std::make_unique<SlabbedEngine>(options, makeWorker);
}

}
