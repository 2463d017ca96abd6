#include "Streaming/LightMesher.h"

#include "Formats/Meshes/MeshCollector.h"
#include "Mesh/Examination.h"

namespace voxelcut
{
namespace
{

/// Refuses at once what would fail after the work: the wrong precision, or too much.
class Gatherer : public MeshCollector
{
public:
  Gatherer(MeshSink& file, std::size_t memoryLimit)
    : MeshCollector(false)
    , file_(file)
    , memoryLimit_(memoryLimit)
  {
  }

  void Start(bool doublePoints, const CutFaces& cutFaces) override
  {
    file_.Start(doublePoints, cutFaces);
    MeshCollector::Start(doublePoints, cutFaces);
  }

  void Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads) override
  {
    bytes_ += BytesPerTriangle * stretch.Size().triangles;
    if (memoryLimit_ != 0 && bytes_ > memoryLimit_)
    {
      throw Error(OverTheLimit("Simplifying this mesh", bytes_, memoryLimit_).Why());
    }
    MeshCollector::Append(mesh, stretch, threads);
  }

private:
  /// The mesh itself, and the simplifier's work.
  static constexpr std::size_t BytesPerTriangle = 220;

  MeshSink& file_;
  std::size_t memoryLimit_;
  std::size_t bytes_ = 0;
};

}

MeshingResult MeshLightly(const Meshing& meshing, const MeshingRequest& request,
  const SimplifyLimits& limits, MeshSink& sink, const ExecutionOptions& options,
  const Progress& progress)
{
  limits.Check();
  if (!limits.Any())
  {
    return meshing(request, sink, progress);
  }
  MeshingRequest full = request;
  full.cavityTable.clear();
  full.report = true;
  Gatherer gatherer(sink, request.memoryLimit);
  MeshingResult result = meshing(full, gatherer, progress.Part(0, 0.2));

  SimplifySettings settings;
  settings.limits = limits;
  settings.attributes.Set(Attribute::Normals, sink.WantsNormals());
  Simplifier simplifier;
  simplifier.SetOptions(options);
  const Simplified light = simplifier.Run(gatherer.Take(), settings, progress.Part(0.2, 0.9));
  result.simplified = light.figures;
  result.counts = light.mesh.counts;

  StageClock clock(result.report.stages);
  Charge(result.report.stages, "simplify", light.execution.Seconds());
  const Threads threads(options.threads);
  MeshReport report = ExamineMesh(light.mesh, threads);
  report.crossings = CountCrossings(light.mesh, threads);
  report.porosity = result.mesh.porosity;
  report.cavities = std::move(result.mesh.cavities);
  result.mesh = std::move(report);
  sink.Append(light.mesh, light.mesh.owned[0], threads);
  progress.Report(19, 20);
  FinishFiles(request, result.mesh, sink);
  clock.Lap("write");
  return result;
}

}
