#include "Streaming/VolumeMesher.h"

#include "Formats/VolumeScan.h"

namespace voxelcut
{

MeshingResult MeshVolume(Volume volume, Geometry geometry, const MeshingRequest& request,
  MeshSink& sink, const ExecutionOptions& options, const Progress& progress)
{
  if (volume.blanks == nullptr)
  {
    return MeshScan(*ScanOfVolume(volume, geometry), request, sink, options, progress);
  }
  MeshingResult result;
  ContourSettings settings = PlanSurface(request, volume.size, geometry, result);
  settings.surface.attributes.Set(Attribute::Normals, sink.WantsNormals());
  settings.report = true;
  settings.specks = request.specks;
  sink.Start(settings.ForWhole(volume.size, geometry).precision == Precision::Double,
    { geometry, volume.size });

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
  Contourer contourer;
  contourer.SetOptions(options);
  Note fault;
  const Contour contour = contourer.Run(volume, geometry, settings, fault, progress.Part(0.4, 0.8));
  if (!fault.IsEmpty() || contour.mesh.counts.triangles == 0)
  {
    throw InvalidInput(
      fault.IsEmpty() ? Note("Blanked samples hide all of the surface. Check the scan.") : fault);
  }
  LabelJudge judge(volume.SampleCount());
  judge.Include(volume);
  result.warning = WarnOfLabels(judge, request.isovalue);
  result.counts = contour.mesh.counts;
  result.mesh = contour.reports.front();
  result.report = contour.execution;
  sink.Append(contour.mesh, contour.mesh.owned[0], threads);
  progress.Report(19, 20);
  FinishFiles(request, result.mesh, sink);
  return result;
}

}
