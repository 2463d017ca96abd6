#include "Meshing/ScanMesher.h"

#include "Core/HostMemory.h"
#include "Isosurface/SlabPlan.h"
#include "Meshing/SampleSurvey.h"
#include "Meshing/SliceFeed.h"

namespace voxelcut
{
namespace
{

constexpr std::size_t Mebibyte = std::size_t{ 1 } << 20;

/// How the memory is shared out.
struct Budget
{
  SliceFeed::Settings feed;
  std::size_t layers = 0; ///< Of a slab; 0 if the limit is too low for one.
  std::size_t meshBytes = 0;
};

Budget MakeBudget(
  const ScanLayout& layout, const MeshingRequest& request, const SlabPlan& plan, std::size_t limit)
{
  const std::size_t stored = layout.SliceBytes();
  const std::size_t packed = stored / layout.components;
  const std::size_t overlap = request.median ? 2 * request.median->Reach()[2] : 0;
  const std::size_t slices = layout.size[2];
  // Buffers for writing and for transfers, and what the allocator keeps.
  const std::size_t usable = limit - std::min(limit, 16 * Mebibyte + limit / 8);

  // More than this is no faster, and costs the time to map its pages.
  const std::size_t chunk = std::clamp<std::size_t>(
    std::min(usable / 16 / stored, std::max<std::size_t>(16, 32 * Mebibyte / stored)), 1, slices);
  const std::size_t chunkBytes = (chunk + overlap) * stored;
  const std::size_t ahead = std::clamp<std::size_t>(usable / 8 / chunkBytes, 1, 8);
  const std::size_t rest = usable - std::min(usable, (ahead + 1) * chunkBytes + overlap * stored);
  // A brick's span, bits and counts take at most half a byte for each sample.
  const std::size_t perSlice = packed + packed / SizeOf(layout.type) / 2;
  const std::size_t roomy =
    std::max<std::size_t>(1, plan.LayersWithin(std::max<std::size_t>(64, 160 * Mebibyte / packed)));
  const std::size_t layers = std::min(roomy,
    std::max(plan.LayersWithin(rest * 2 / 5 / perSlice),
      std::min<std::size_t>(1, plan.LayersWithin(rest * 3 / 4 / perSlice))));
  // The pool adds a quarter to a mesh.
  const std::size_t meshBytes = (rest - std::min(rest, plan.MostSlices(layers) * perSlice)) * 4 / 5;
  return { { request.time, request.component, request.median, static_cast<int>(chunk),
             static_cast<int>(ahead) },
    layers, meshBytes };
}

/// Says how much memory would do for a slab of one layer whose mesh takes `meshBytes`.
OutOfMemory TooLittleMemory(const ScanLayout& layout, const MeshingRequest& request,
  const SlabPlan& plan, std::size_t meshBytes)
{
  std::size_t enough = Mebibyte;
  for (Budget budget; budget.layers == 0 || budget.meshBytes < meshBytes;
       budget = MakeBudget(layout, request, plan, enough))
  {
    enough += enough / 16;
  }
  return OutOfMemory(Message("Slices of ", layout.size[0], " x ", layout.size[1], " samples",
    meshBytes > 0 ? ", with the surface in them," : "", " need at least ", Mebibytes(enough),
    " MiB. ", request.memoryLimit != 0 ? "Raise MemoryLimit" : "Crop the scan",
    meshBytes > 0 && !request.median ? ", or filter the noise out with a median." : "."));
}

/// Consecutive slices, which move up through the scan.
class Window
{
public:
  Window(const ScanLayout& layout, std::size_t slices)
    : volume_{ nullptr, layout.type, { layout.size[0], layout.size[1], 1 } }
    , sliceBytes_(volume_.PackedBytes())
    , block_(HostBlock(slices * sliceBytes_))
  {
  }

  /// Neither end may move down, but fewer slices than were read may be asked for.
  template <class Read>
  Volume Show(const Interval& wanted, const Threads& threads, const Read& read)
  {
    // A slice at a time, so that no copy overlaps its source.
    for (int z = wanted.first; z < end_ && wanted.first > first_; ++z)
    {
      threads.PackSamples(Slices(z, 1), 0, sliceBytes_ / SizeOf(volume_.type),
        block_.get() + (z - wanted.first) * sliceBytes_);
    }
    first_ = wanted.first;
    if (wanted.last >= end_)
    {
      read(Slices(end_, wanted.last + 1 - end_), At(end_));
      end_ = wanted.last + 1;
    }
    ++volume_.revision[0];
    return Slices(first_, wanted.last + 1 - first_);
  }

private:
  std::byte* At(int z) const { return block_.get() + (z - first_) * sliceBytes_; }

  Volume Slices(int first, int count) const
  {
    Volume volume = volume_;
    volume.data = At(first);
    volume.size[2] = count;
    return volume;
  }

  Volume volume_;
  std::size_t sliceBytes_;
  Block block_;
  int first_ = 0;
  int end_ = 0;
};

class VolumeScan : public Scan
{
public:
  VolumeScan(const Volume& volume, const Geometry& geometry)
    : volume_(volume)
  {
    layout_.type = volume.type;
    layout_.size = volume.size;
    layout_.geometry = geometry;
  }

  void Read(const Region& region, int /*time*/, void* values, const Threads& threads,
    const Progress& progress) override
  {
    const std::size_t count = volume_.SampleCount() / volume_.size[2];
    ReadBySlices(region, values, threads, progress,
      [&](int z, std::byte* slice) { threads.PackSamples(volume_, z * count, count, slice); });
  }

  bool Uses(const std::string& /*path*/) const override { return false; }

private:
  Volume volume_;
};

IsosurfaceRequest WholeRequest(
  const ScanLayout& layout, const MeshingRequest& request, bool normals)
{
  CheckChoice("component", request.component, layout.components);
  CheckChoice("time step", request.time, layout.timeSteps);
  if (request.median)
  {
    request.median->Check();
  }
  IsosurfaceRequest whole;
  whole.isovalues = { request.isovalue };
  const Region region = WholeRegion(layout.size, request.closed);
  whole.region = region;
  whole.geometry = layout.geometry;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    whole.geometry.origin[axis] += request.shift[axis];
  }
  CheckRequest(layout.size, whole);
  whole.precision =
    SinglePrecisionSuffices(whole.geometry, region) ? Precision::Single : Precision::Double;
  whole.normals = normals;
  return whole;
}

}

MeshingResult MeshScan(Scan& scan, const MeshingRequest& request, MeshSink& sink,
  const ExecutionOptions& options, const Progress& progress)
{
  const ScanLayout& layout = scan.Layout();
  const IsosurfaceRequest whole = WholeRequest(layout, request, sink.WantsNormals());
  const SlabPlan plan(layout.size, whole);
  const Budget budget = MakeBudget(layout, request, plan,
    request.memoryLimit != 0 ? request.memoryLimit : PhysicalMemoryBytes() / 4 * 3);
  if (budget.layers == 0)
  {
    throw TooLittleMemory(layout, request, plan, 0);
  }
  // The parts from several devices are held until they are joined.
  const std::size_t copies = options.otherDevices.empty() ? 1 : 3;
  const std::size_t meshRoom = budget.meshBytes / copies;
  sink.Start(whole.precision == Precision::Double);

  MeshingResult result;
  std::vector<Stage> stages;
  StageClock clock(stages);
  const Threads threads(options.threads);
  SliceFeed feed(scan, budget.feed, options);
  Window window(layout, plan.MostSlices(budget.layers));
  SampleSurvey survey(request.isovalue, VoxelCount(layout.size));
  IsosurfaceExtractor extractor;
  extractor.SetOptions(options);
  std::size_t bytesBeingWritten = 0;
  std::future<void> writing;
  const auto finishWriting = [&]
  {
    if (writing.valid())
    {
      writing.get();
    }
    if (request.memoryLimit != 0)
    {
      TrimResultPools(); // An idle block would count against the limit.
    }
    clock.Lap("write");
  };
  const auto contour = [&](const Slab& slab)
  {
    const Volume volume = window.Show(plan.Slices(slab), threads,
      [&](const Volume& fresh, std::byte* target)
      {
        feed.Take(fresh.size[2], target, clock, progress.Part(0, 0.95));
        survey.Include(fresh, threads);
      });
    const auto extract = [&]
    {
      IsosurfaceRequest part = plan.Request(slab);
      part.slab.meshBytesLimit = meshRoom - (writing.valid() ? bytesBeingWritten : 0);
      Mesh mesh = extractor.Extract(volume, part);
      clock.Lap("surface");
      return mesh;
    };
    Mesh mesh;
    try
    {
      mesh = extract();
    }
    catch (const MeshTooLarge&)
    {
      finishWriting();
      mesh = extract();
    }
    finishWriting();
    bytesBeingWritten = mesh.storageBytes;
    result.counts = result.counts + mesh.owned[0].Size();
    writing = std::async(std::launch::async,
      [&, own = std::move(mesh)]() mutable
      {
        const Mesh part = std::move(own);
        sink.Append(part, part.owned[0], threads);
      });
  };
  // Only a slab whose mesh was refused beforehand can be done again in halves.
  const auto contourOrShrink = [&](std::size_t /*worker*/, const Slab& slab)
  {
    try
    {
      contour(slab);
    }
    catch (const MeshTooLarge& error)
    {
      throw TooLittleMemory(layout, request, plan, copies * error.bytes);
    }
    catch (const OutOfMemory& error)
    {
      throw Error(error.what());
    }
  };
  ForSlabs(1, EvenSlabs(plan.Layers(), budget.layers), contourOrShrink, {});
  finishWriting();
  if (survey.SawBothSides())
  {
    progress.Report(19, 20);
    sink.Finish(threads);
    clock.Lap("write");
  }
  else
  {
    result.counts = {};
    result.undividedSamples = survey.Samples();
  }
  result.report = extractor.Report();
  result.report.stages = stages;
  result.report.memory = result.report.memory + feed.Report().memory;
  return result;
}

std::unique_ptr<Scan> ScanOfVolume(const Volume& volume, const Geometry& geometry)
{
  return std::make_unique<VolumeScan>(volume, geometry);
}

}
