#include "Segmentation/Segmenter.h"

#include "Core/Boxes.h"
#include "Core/HostMemory.h"
#include "Segmentation/Matte.h"

#include <cmath>

namespace voxelcut
{
namespace
{

Note Judge(const Segmentation& cut)
{
  if (cut.parts.Voxels() == 0)
  {
    return Note("No object was found.",
      { { "put ", Setting::BoxExtent, " more tightly around it" },
        { "mark it with ", Setting::Seeds }, { "lower ", Setting::SmoothnessFactor } });
  }
  if (cut.parts.Voxels() == VoxelCount(cut.region.Size()))
  {
    return Note("The object fills its whole box.",
      { { "give ", Setting::BoxExtent, " that has some background on every side" },
        "add a background seed" });
  }
  return {};
}

/// As a label map of a region that holds the cut's.
labels::Runs RunsOf(const Segmentation& cut, const Region& region)
{
  const Region around = Within(cut.region, region);
  labels::Runs map = { region.Size(), PooledVector<labels::Change>(2 * cut.parts.runs.size()),
    { 0 }, { 0 }, { 0 } };
  if (map.changes.size() > INT32_MAX)
  {
    throw InvalidInput("The object has too much surface for one mesh. Give a smaller box.");
  }
  map.rowStarts.reserve(VoxelCount({ 1, map.size[1], map.size[2] }) + 1);
  std::uint32_t count = 0;
  const auto add = [&](const Components::Run& run)
  {
    map.changes[count++] = { run.begin - around.first[0], 1 };
    map.changes[count++] = { run.end - around.first[0], labels::Background };
  };
  ForRowStarts(around,
    [&](const Index3& first)
    {
      cut.parts.ForRuns(first[1], first[2], add);
      map.rowStarts.push_back(count);
    });
  if (count > 0)
  {
    map.values.push_back(1);
    map.voxels.push_back(cut.parts.Voxels());
  }
  return map;
}

}

GrabCutRequest SegmentSettings::RequestFor(const Geometry& geometry, bool hasTrimap) const
{
  GrabCutRequest request = { model, smoothness, std::nullopt, seeds, std::nullopt };
  if (extent)
  {
    request.box = RegionOfExtent(*extent, geometry);
  }
  else if (box.length != WorldBox().length)
  {
    request.box = RegionAround(box, geometry);
  }
  else if (automaticBoxIn && !hasTrimap &&
    std::none_of(seeds.begin(), seeds.end(), [](const Seed& seed) { return seed.object; }))
  {
    const auto [x, y, z] = automaticBoxIn->Size();
    request.box =
      RegionOfExtent(ToExtent(Padded(*automaticBoxIn, { -x / 4, -y / 4, -z / 4 })), geometry);
  }
  return request;
}

void Segmenter::SetOptions(ExecutionOptions options)
{
  options.otherDevices.clear();
  cutter_.SetOptions(options);
  options.backend = Backend::Cpu;
  mesher_.SetOptions(options);
}

Segmented Segmenter::Run(const Volume& volume, const Geometry& geometry,
  const std::optional<Trimap>& trimap, const SegmentSettings& settings, const Progress& progress)
{
  const bool isColour = settings.asColour && settings.transfer.rgba.empty() &&
    (volume.stride == 3 || volume.stride == 4);
  GrabCutImage image = { volume, isColour ? volume.stride : 1, geometry, settings.transfer,
    settings.names };
  GrabCutRequest request = settings.RequestFor(geometry, trimap.has_value());
  if (trimap)
  {
    CheckTrimapGrid(volume.size, geometry, trimap->volume.size, trimap->geometry);
    request.trimap = trimap->volume;
  }
  if (settings.surface)
  {
    settings.surface->CheckNumbers();
  }
  const Segmentation cut = cutter_.Segment(image, request, progress.Part(0, 0.95));

  Segmented result;
  result.execution = cutter_.Report();
  StageClock clock(result.execution.stages);
  const Threads threads;
  result.mask = PooledArray<std::uint8_t>(volume.SampleCount());
  cut.parts.Paint(Within(cut.region, AllOf(volume.size)), result.mask.Data(), threads);
  const std::size_t voxels = cut.parts.Voxels();
  const std::uint8_t ends[2] = { voxels == volume.SampleCount(), voxels > 0 };
  result.maskRanges.Include(ends, 2);
  if (settings.alpha)
  {
    result.alpha = PooledArray<float>(volume.SampleCount());
    ComputeAlpha(image, cut, result.mask.Data(), result.alpha.Data(), threads);
  }
  clock.Lap("mask");
  if (settings.surface)
  {
    result.shift = settings.recenter ? Recenter(image.geometry, volume.size) : result.shift;
    result.surface = MakeSurface(image, cut, *settings.surface, result.execution.memory);
    clock.Lap("surface");
  }
  result.figures = { voxels, static_cast<double>(voxels) * VoxelVolume(geometry), cut.iterations,
    cut.energy };
  result.warning = Judge(cut);
  return result;
}

Mesh Segmenter::MakeSurface(const GrabCutImage& image, const Segmentation& cut,
  const LabelSettings& settings, MemoryPeaks& peaks)
{
  // With a margin, since a surface is flat where it meets the border.
  const Region region = Grown(cut.region, { 1, 1, 1 }, image.volume.size);
  Geometry geometry = image.geometry;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    geometry.firstIndex[axis] += region.first[axis];
  }
  const auto onCpu = [&] { return mesher_.Run(RunsOf(cut, region), geometry, settings).mesh; };
  try
  {
    const LabelSurfaces made =
      mesher_.Run(RunsOf(cut, region), geometry, settings, {}, &cutter_.Mesher());
    peaks = made.execution.memory;
    return made.mesh;
  }
  catch (const OutOfMemory&)
  {
    if (cutter_.Report().backend != Backend::Cuda)
    {
      throw;
    }
    // The graph has left the GPU too little.
    return onCpu();
  }
  catch (const DeviceError&)
  {
    return onCpu();
  }
}

}
