#include "Streaming/ScanMesher.h"

#include "Core/HostMemory.h"
#include "Core/JobScope.h"
#include "Core/Machine.h"
#include "Formats/OutputFile.h"
#include "Isosurface/SampleSurvey.h"
#include "Mesh/MeshSurvey.h"
#include "Mesh/ReportTable.h"
#include "Mesh/Subset.h"
#include "Regions/Measure/Measurer.h"
#include "Streaming/Budget.h"
#include "Streaming/ScanSlices.h"
#include "Streaming/SliceWindow.h"

#include <cmath>
#include <iomanip>

namespace voxelcut
{
namespace
{

Forecast ForecastScan(
  const ScanLayout& layout, const MeshingRequest& request, const IsosurfaceRequest& whole)
{
  const std::size_t samples = VoxelCount(layout.size);
  const Forecast surface = ForecastSurface(
    whole, samples * SizeOf(layout.type), TypicalTrianglesPerSample * static_cast<double>(samples));
  return request.median ? surface + request.median->ForecastFor(samples, layout.type) : surface;
}

/// Contours the scan slab by slab, and has `take` use each mesh on another thread meanwhile.
class Pass
{
public:
  using Take = std::function<void(Mesh&)>;

  Pass(Scan& scan, const MeshingRequest& request, const IsosurfaceRequest& whole,
    const ExecutionOptions& options, StageClock& clock)
    : layout_(scan.Layout())
    , request_(request)
    , plan_(layout_.size, whole)
    , budget_(CheckedBudget())
    // The parts from several devices are held until they are joined. Improving a mesh, or examining
    // it, takes about as much again as the mesh does.
    , copies_((options.otherDevices.empty() ? 1 : 3) + (whole.improve ? 1 : 0) +
        (whole.attributes.Has(Attribute::Edges) ? 1 : 0))
    , clock_(clock)
    , threads_(options.threads)
    , feed_(scan, budget_.feed, options)
    , window_(layout_, plan_.MostSlices(budget_.layers))
    , samples_(request.isovalue, VoxelCount(layout_.size))
    , labels_(VoxelCount(layout_.size))
  {
    extractor_.SetOptions(options);
  }

  /// `solid` gets the slices, and is dropped if it cannot stand for them.
  void Run(const Take& take, std::optional<SolidBits>& solid, MeshingResult& result,
    const Progress& progress)
  {
    // Only a slab whose mesh was refused beforehand can be done again in halves.
    const auto contourOrShrink = [&](std::size_t /*worker*/, const Slab& slab)
    {
      try
      {
        Contour(slab, take, solid, progress);
      }
      catch (const MeshTooLarge& error)
      {
        throw TooLittleMemory(layout_, request_, plan_, copies_ * error.bytes);
      }
      catch (const OutOfMemory& error)
      {
        throw Error(error.Why());
      }
    };
    ForSlabs(1, EvenSlabs(plan_.Layers(), budget_.layers), contourOrShrink, {});
    AwaitTaking();
    if (!samples_.SawBothSides())
    {
      throw InvalidInput(samples_.Verdict(layout_.padding));
    }
    result.warning = WarnOfLabels(labels_, request_.isovalue);
    result.report = extractor_.Report();
    result.report.memory = result.report.memory + feed_.Report().memory;
  }

private:
  Budget CheckedBudget() const
  {
    const std::size_t spare = SpareMemoryBytes() / 4 * 3;
    const Budget budget = MakeBudget(layout_, request_, plan_,
      request_.memoryLimit != 0 ? std::min(request_.memoryLimit, spare) : spare);
    if (budget.layers == 0)
    {
      throw TooLittleMemory(layout_, request_, plan_, 0);
    }
    return budget;
  }

  void Contour(
    const Slab& slab, const Take& take, std::optional<SolidBits>& solid, const Progress& progress)
  {
    const Volume volume = window_.Show(plan_.Slices(slab), threads_,
      [&](const Volume& fresh, std::byte* target)
      {
        feed_.Take(fresh.size[2], target, clock_, progress);
        samples_.Include(fresh, threads_);
        labels_.Include(fresh);
        if (solid && !solid->Append(fresh))
        {
          solid.reset();
        }
      });
    const auto extract = [&]
    {
      IsosurfaceRequest part = plan_.Request(slab);
      part.slab.meshBytesLimit = budget_.meshBytes / copies_ - bytesBeingTaken_;
      Mesh mesh = extractor_.Extract(volume, part);
      clock_.Lap("surface");
      return mesh;
    };
    Mesh mesh;
    try
    {
      mesh = extract();
    }
    catch (const MeshTooLarge&)
    {
      AwaitTaking();
      mesh = extract();
    }
    AwaitTaking();
    bytesBeingTaken_ = mesh.storageBytes;
    taking_ = JobScope::Start(
      [&take, own = std::move(mesh)]() mutable
      {
        Mesh part = std::move(own);
        take(part);
      });
  }

  void AwaitTaking()
  {
    if (taking_.valid())
    {
      JobScope::Await(taking_);
    }
    bytesBeingTaken_ = 0;
    if (request_.memoryLimit != 0 || OwnCgroupLimits().memoryBytes == UsableMemoryBytes())
    {
      ReturnIdleMemory(); // An idle block would count against the limit.
    }
    clock_.Lap("write");
  }

  const ScanLayout& layout_;
  const MeshingRequest& request_;
  SlabPlan plan_;
  Budget budget_;
  std::size_t copies_;
  StageClock& clock_;
  Threads threads_;
  SliceFeed feed_;
  SliceWindow window_;
  SampleSurvey samples_;
  LabelJudge labels_;
  IsosurfaceExtractor extractor_;
  std::size_t bytesBeingTaken_ = 0;
  std::future<void> taking_; // Last, so that it is waited for before the rest goes.
};

/// `first` is the number of the slab's first own point in the whole mesh.
void DropSpecks(Mesh& mesh, const std::vector<bool>& keepInWhole, std::size_t first)
{
  const std::size_t begin = mesh.owned[0].begin.points;
  std::vector<bool> keep(mesh.counts.points);
  for (std::size_t i = 0; begin + i < keep.size() && first + i < keepInWhole.size(); ++i)
  {
    keep[begin + i] = keepInWhole[first + i];
  }
  KeepComponents(mesh, keep);
}

/// Without the solid's bits, the scan is read and filtered again.
Porosity PorosityOf(Scan& scan, std::optional<SolidBits>& solid, const MeshingRequest& request,
  ExecutionOptions options, const Progress& progress)
{
  options.memoryLimit = request.memoryLimit;
  const Geometry& geometry = scan.Layout().geometry;
  if (solid)
  {
    return MeasurePorosity(*solid, geometry, 1, options, progress);
  }
  const auto slices = SlicesOf(scan, request.time, request.component);
  const auto filtered = request.median ? Filtered(*slices, *request.median, options) : nullptr;
  return MeasurePorosity(
    *(filtered ? filtered : slices), geometry, request.isovalue, options, progress);
}

}

ContourSettings PlanSurface(
  const MeshingRequest& request, const Index3& size, Geometry& geometry, MeshingResult& result)
{
  if (request.median)
  {
    request.median->Check();
  }
  result.shift = request.recenter ? Recenter(geometry, size) : result.shift;
  ContourSettings settings;
  settings.surface.isovalues = { request.isovalue };
  settings.surface.improve = request.improve;
  settings.closed = request.closed;
  return settings;
}

Note WarnOfLabels(const LabelJudge& judge, double isovalue)
{
  const std::string least = Message(std::setprecision(15), std::max(std::ceil(isovalue), 1.0));
  return !judge.HasSeveralLabels()
    ? Note()
    : Note("This looks like a label map. The isovalue takes in every label from " + least +
          " upwards, as one solid.",
        { { "for that label alone, give ", Setting::Labels, " " + least },
          { "for a surface around each, give ", Setting::Labels, " all" } });
}

void FinishFiles(const MeshingRequest& request, const MeshReport& report, MeshSink& sink)
{
  if (!request.cavityTable.empty())
  {
    const std::string table = CavitiesAsCsv(report, request.unit);
    OutputFile file(request.cavityTable);
    file.Write(0, table.data(), table.size());
    file.Commit();
  }
  sink.Finish(report.interior);
}

MeshingResult MeshScan(Scan& scan, const MeshingRequest& request, MeshSink& sink,
  const ExecutionOptions& given, const Progress& progress)
{
  const ScanLayout& layout = scan.Layout();
  CheckChoice("component", request.component, layout.components);
  CheckChoice("time step", request.time, layout.timeSteps);
  MeshingResult result;
  Geometry geometry = layout.geometry;
  IsosurfaceRequest whole =
    PlanSurface(request, layout.size, geometry, result).ForWhole(layout.size, geometry);
  whole.attributes.Set(Attribute::Normals, sink.WantsNormals());
  const ExecutionOptions options = ChooseOnce(given, ForecastScan(layout, request, whole));
  MeshSurvey survey(request.specks);
  sink.Start(whole.precision == Precision::Double, { geometry, layout.size });
  std::vector<Stage> stages;
  StageClock clock(stages);
  const Threads threads(options.threads);

  // What is a speck is known only at the end, so dropping them takes a pass of its own.
  const bool twice = request.specks.DropsAny();
  std::vector<bool> keepPoint;
  std::optional<SolidBits> solid;
  if (twice)
  {
    IsosurfaceRequest bare = whole;
    bare.attributes = {};
    bare.AskForSurvey();
    const Pass::Take examine = [&](Mesh& mesh) { survey.Append(mesh, mesh.owned[0], threads); };
    Pass(scan, request, bare, options, clock).Run(examine, solid, result, progress.Part(0, 0.45));
    result.mesh = survey.Finish(keepPoint);
    if (result.mesh.triangles == 0)
    {
      throw InvalidInput(request.specks.WhyNothingIsLeft());
    }
  }
  const bool surveyToo = (request.report || sink.WantsInterior()) && !twice;
  if (surveyToo)
  {
    whole.AskForSurvey();
  }
  std::size_t pointsSeen = 0;
  const Pass::Take write = [&](Mesh& mesh)
  {
    const std::size_t first = std::exchange(pointsSeen, pointsSeen + mesh.owned[0].Size().points);
    if (twice)
    {
      DropSpecks(mesh, keepPoint, first);
    }
    std::future<void> examining;
    if (surveyToo)
    {
      examining = JobScope::Start([&] { survey.Append(mesh, mesh.owned[0], threads); });
    }
    sink.Append(mesh, mesh.owned[0], threads);
    if (examining.valid())
    {
      JobScope::Await(examining);
    }
    result.counts = result.counts + mesh.owned[0].Size();
  };
  const std::size_t memory = request.memoryLimit != 0 ? request.memoryLimit : SpareMemoryBytes();
  if (request.report && VoxelCount(layout.size) / 8 < memory / 16)
  {
    solid.emplace(layout.size, request.isovalue);
  }
  Pass(scan, request, whole, options, clock)
    .Run(write, solid, result, progress.Part(twice ? 0.45 : 0, 0.85));
  result.mesh = surveyToo ? survey.Finish(keepPoint) : result.mesh;
  if (request.report)
  {
    clock.Lap("write");
    result.mesh.porosity = PorosityOf(scan, solid, request, options, progress.Part(0.85, 0.95));
    clock.Lap("porosity");
  }
  progress.Report(19, 20);
  FinishFiles(request, result.mesh, sink);
  clock.Lap("write");
  result.report.stages = std::move(stages);
  return result;
}

}
