#include "Meshing/VolumeMesher.h"

#include "Isosurface/SampleSurvey.h"
#include "Meshing/MeshSurvey.h"

namespace voxelcut
{

MeshingResult MeshVolume(Volume volume, const Geometry& geometry, const MeshingRequest& request,
  MeshSink& sink, const ExecutionOptions& options, const Progress& progress)
{
  ScanLayout layout;
  layout.size = volume.size;
  layout.geometry = geometry;
  IsosurfaceRequest whole = WholeRequest(layout, request, sink.WantsNormals());
  whole.capBlanks = request.closed;
  AskForSurvey(whole);
  sink.Start(whole.precision == Precision::Double);

  const Threads threads(options.threads);
  const Block medians = HostBlock(request.median ? volume.PackedBytes() : 0);
  if (request.median)
  {
    MedianFilter filter;
    filter.SetOptions(options);
    filter.Apply(volume, *request.median, medians.get(), 1, progress.Part(0, 0.4));
    volume.data = medians.get();
    volume.stride = 1;
  }
  SampleSurvey samples(request.isovalue, volume.SampleCount());
  samples.Include(volume, threads);
  if (!samples.SawBothSides())
  {
    throw InvalidInput(samples.Verdict());
  }

  IsosurfaceExtractor extractor;
  extractor.SetOptions(options);
  Mesh mesh = extractor.Extract(volume, whole, progress.Part(0.4, 0.8));
  MeshingResult result = { {}, SurveyMesh(mesh, request.specks, threads).front(),
    extractor.Report() };
  if (request.specks.DropsAny() && mesh.counts.triangles == 0)
  {
    throw InvalidInput(request.specks.WhyNothingIsLeft());
  }
  result.counts = mesh.counts;
  sink.Append(mesh, mesh.owned[0], threads);
  progress.Report(19, 20);
  sink.Finish(result.mesh.holes);
  return result;
}

}
