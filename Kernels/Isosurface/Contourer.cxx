#include "Isosurface/Contourer.h"

#include "Core/Arrays.h"
#include "Isosurface/SampleSurvey.h"
#include "Mesh/MeshSurvey.h"
#include "Mesh/Subset.h"
#include "Regions/Measure/Measurer.h"

#include <cmath>

namespace voxelcut
{

IsosurfaceRequest ContourSettings::ForWhole(const Index3& size, const Geometry& geometry) const
{
  IsosurfaceRequest request = surface;
  const Region region = WholeRegion(size, closed);
  request.region = region;
  request.geometry = geometry;
  request.capBlanks = closed;
  CheckRequest(size, request);
  if (request.precision == Precision::Automatic)
  {
    request.precision =
      SinglePrecisionSuffices(geometry, region) ? Precision::Single : Precision::Double;
  }
  if (Surveys())
  {
    request.AskForSurvey();
  }
  return request;
}

Region ContourShare::Contoured(const ContourSettings& settings) const
{
  const int reach = settings.surface.improve ? ImprovementReach : 0;
  return CornersOf(Shared(Padded(BoundsOf(cubes), reach), reachableCubes));
}

void ContourJudge::Count(
  const std::vector<std::uint64_t>& triangles, const Index3& size, bool closed)
{
  const std::uint64_t box = closed ? TrianglesOfWholeBox(size) : 0;
  divides_ = divides_ || triangles.empty() ||
    std::any_of(triangles.begin(), triangles.end(),
      [=](std::uint64_t count) { return count != 0 && count != box; });
}

const std::vector<double>& Contourer::SamplesOf(const Volume& volume, std::size_t total)
{
  if (volume == sampled_)
  {
    return samples_;
  }
  const Block copy = volume.device == OnHost
    ? nullptr
    : Transferred(volume.data, volume.PackedBytes(), volume.device, OnHost);
  Volume onHost = volume;
  onHost.data = copy ? copy.get() : volume.data;
  // No sample lies on either side of NaN, so this survey sees them all.
  SampleSurvey survey(std::nan(""), total);
  survey.Include(onHost, Threads());
  samples_ = survey.Samples();
  sampled_ = volume;
  return samples_;
}

void ContourJudge::Include(const std::vector<double>& samples)
{
  samples_.insert(samples_.end(), samples.begin(), samples.end());
}

Note ContourJudge::Verdict(const ContourSettings& settings, std::uint64_t trianglesKept) const
{
  if (divides_ || samples_.empty())
  {
    return divides_ && settings.specks.DropsAny() && trianglesKept == 0
      ? settings.specks.WhyNothingIsLeft()
      : Note();
  }
  SampleSurvey survey(settings.surface.isovalues.front(), samples_.size());
  survey.Include(
    { samples_.data(), ScalarType::Float64, { static_cast<int>(samples_.size()), 1, 1 } },
    Threads());
  return survey.Verdict();
}

Contour Contourer::Run(const Volume& volume, const Geometry& geometry,
  const ContourSettings& settings, Note& warning, const Progress& progress)
{
  const Region cubes = CellsOf(WholeRegion(volume.size, settings.closed));
  const Region whole = AllOf(volume.size);
  Contour contour =
    RunShare(volume, geometry, whole, { whole, geometry, { cubes }, cubes }, settings, progress);
  ContourJudge judge;
  judge.Count(contour.triangles, volume.size, settings.closed);
  if (judge.NeedsSamples())
  {
    judge.Include(SamplesOf(volume, volume.SampleCount()));
  }
  warning = judge.Verdict(settings, contour.mesh.counts.triangles);
  return contour;
}

Contour Contourer::RunShare(const Volume& volume, const Geometry& geometry, const Region& held,
  const ContourShare& share, const ContourSettings& settings, const Progress& progress)
{
  const Region region = share.Contoured(settings);
  std::vector<Region> foreign = { CellsOf(region) };
  for (const Region& box : share.cubes)
  {
    Take(foreign, box);
  }
  IsosurfaceRequest request = settings.ForWhole(share.whole.Size(), share.geometry);
  request.region = Within(held, region);
  request.geometry = geometry;
  request.attributes.Set(
    Attribute::Cells, request.attributes.Has(Attribute::Cells) || !foreign.empty());
  if (request.improve)
  {
    request.slab.firstSample = Within(share.whole, held.first);
  }

  Contour contour;
  Mesh& mesh = contour.mesh = extractor_.Extract(volume, request, progress);
  contour.execution = extractor_.Report();
  StageClock clock(contour.execution.stages);
  if (!foreign.empty())
  {
    KeepTriangles(mesh,
      [&](std::size_t triangle)
      {
        const Index3 start = CellStart(mesh, mesh.Host<std::int64_t>(Attribute::Cells)[triangle]);
        const Index3 cube = From(held, { start, start }).first;
        return std::any_of(share.cubes.begin(), share.cubes.end(),
          [&](const Region& box) { return Contains(box, cube); });
      });
  }
  for (const Stretch& surface : mesh.owned)
  {
    contour.triangles.push_back(surface.Size().triangles);
  }
  if (settings.Surveys())
  {
    contour.reports = SurveyMesh(mesh, settings.specks, Threads());
    clock.Lap("survey");
  }
  if (settings.report)
  {
    const auto slices = regions::SlicesOf(volume);
    for (std::size_t i = 0; i < contour.reports.size(); ++i)
    {
      contour.reports[i].porosity =
        MeasurePorosity(*slices, geometry, request.isovalues[i], options_, {});
    }
    clock.Lap("porosity");
  }
  return contour;
}

}
