#include "Segmentation/Segmenter.h"

#include "Core/Boxes.h"
#include "Core/HostMemory.h"
#include "Segmentation/Matte.h"
#include "Segmentation/Paste.h"

#include <cmath>

namespace voxelcut
{
namespace
{

Note Judge(const Segmentation& cut)
{
  if (cut.objectVoxels == 0)
  {
    return Note("No object was found.",
      { { "put ", Setting::BoxExtent, " more tightly around it" },
        { "mark it with ", Setting::Seeds }, { "lower ", Setting::SmoothnessFactor } });
  }
  if (cut.objectVoxels == VoxelCount(cut.region.Size()))
  {
    return Note("The object fills its whole box.",
      { { "give ", Setting::BoxExtent, " that has some background on every side" },
        "add a background seed" });
  }
  return {};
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
  options_ = std::move(options);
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
  PasteMask(cut, AllOf(volume.size), result.mask.Data(), threads);
  const std::uint8_t ends[2] = { cut.objectVoxels == volume.SampleCount(), cut.objectVoxels > 0 };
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
    const LabelSurfaces made = MakeSurface(image, cut, *settings.surface);
    result.surface = made.mesh;
    const MemoryPeaks& peaks = made.execution.memory;
    result.execution.memory.scratch += peaks.volume + peaks.scratch;
    result.execution.memory.result += peaks.result;
    clock.Lap("surface");
  }
  result.figures = { cut.objectVoxels,
    static_cast<double>(cut.objectVoxels) * VoxelVolume(geometry), cut.iterations, cut.energy };
  result.warning = Judge(cut);
  return result;
}

LabelSurfaces Segmenter::MakeSurface(
  const GrabCutImage& image, const Segmentation& cut, const LabelSettings& settings)
{
  // The surface gets what the graph has left of the limit, and the CPU if that is too little.
  const ExecutionReport& report = cutter_.Report();
  ExecutionOptions options = options_;
  options.preferGpu = report.backend == Backend::Cuda;
  options.backend = options.preferGpu ? Backend::Automatic : Backend::Cpu;
  options.memoryLimit -= options.memoryLimit > report.memory.volume ? report.memory.volume : 0;
  mesher_.SetOptions(options);

  // With a margin, since a surface is flat where it meets the border.
  const Region region = Grown(cut.region, { 1, 1, 1 }, image.volume.size);
  Mask mask(VoxelCount(region.Size()));
  PasteMask(cut, region, mask.data(), Threads());
  Geometry geometry = image.geometry;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    geometry.firstIndex[axis] += region.first[axis];
  }
  return mesher_.Run({ mask.data(), ScalarType::UInt8, region.Size() }, geometry, settings);
}

}
