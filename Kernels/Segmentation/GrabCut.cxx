#include "Segmentation/GrabCut.h"

#include "Core/Machine.h"
#include "Segmentation/Stages.h"

#include <cmath>

namespace voxelcut
{

class GrabCutEngine
{
public:
  explicit GrabCutEngine(const ExecutionOptions& options)
    : options_(options)
    , threads_(options.threads)
    , box_(BoxEngine::Create(options))
  {
  }

  Segmentation Segment(const GrabCutImage& image, const GrabCutRequest& request,
    const std::vector<PlacedSeed>& seeds, const Region& region, StageClock& clock,
    const Progress& progress)
  {
    // A stop can leave the flow half updated, so the stages are kept only after a success.
    std::unique_ptr<Stages> stages = std::move(stages_);
    if (!stages || !stages->Serves(image, request, region))
    {
      stages.reset();
      box_->Reserve(region.Size(), SpareMemory(image, region, request.model));
      stages = std::make_unique<Stages>(
        image, request, region, *box_, threads_, clock, progress.Part(0, seeds.empty() ? 1 : 0.7));
    }
    Segmentation result = stages->Finish(seeds, clock, progress.Part(seeds.empty() ? 1 : 0.7, 1));
    stages_ = std::move(stages);
    AddOverhangs(image, seeds, threads_, result);
    return result;
  }

  labels::Engine& Mesher() const { return box_->Mesher(); }
  MemoryPeaks Peaks() const { return box_->Peaks(); }

private:
  /// What the limit leaves. Throws OutOfMemory if that is nothing.
  std::size_t SpareMemory(const GrabCutImage& image, const Region& region, GrabCutModel model) const
  {
    // The fixed hints, and the runs of the masks.
    constexpr std::size_t HostBytesPerVoxel = 8;
    const bool onCpu = options_.backend == Backend::Cpu;
    const std::size_t engine = EngineBytes(image, region, model, options_.backend);
    const std::size_t host = HostBytesPerVoxel * VoxelCount(region.Size()) + (onCpu ? engine : 0);
    const std::size_t needed = onCpu ? host : engine;
    const std::string subject = Message("A region of ", SizeText(region.Size()), " voxels");
    if (options_.memoryLimit != 0 && needed > options_.memoryLimit)
    {
      throw OutOfMemory(OverTheLimit(subject, needed, options_.memoryLimit)
                          .Why()
                          .Or({ "make the region smaller with ", Setting::BoxExtent }));
    }
    if (host > UsableMemoryBytes())
    {
      throw OutOfMemory(Message(subject, " needs ", Mebibytes(host),
        " MiB of main memory, and this process can have ", Mebibytes(UsableMemoryBytes()),
        " MiB. Give a smaller box, or subsample the volume."));
    }
    return options_.memoryLimit != 0 ? options_.memoryLimit - needed : SIZE_MAX;
  }

  ExecutionOptions options_;
  Threads threads_;
  std::unique_ptr<BoxEngine> box_;
  std::unique_ptr<Stages> stages_;
};

namespace
{

void Check(const GrabCutImage& image, const GrabCutRequest& request)
{
  const Volume& volume = image.volume;
  if (volume.data == nullptr || *std::min_element(volume.size.begin(), volume.size.end()) < 1)
  {
    throw InvalidInput("The volume has no samples. Check its source.");
  }
  if ((image.channels != 1 && image.channels != 3 && image.channels != 4) ||
    image.channels > volume.stride)
  {
    throw InvalidInput(
      Message("The image cannot have ", image.channels, " channels. Give 1, 3 or 4."));
  }
  const TransferFunction& transfer = image.transfer;
  if (!transfer.rgba.empty() &&
    (transfer.rgba.size() != TransferFunction::Entries || !(transfer.range[0] < transfer.range[1])))
  {
    throw InvalidInput(Message("The transfer function runs from ", transfer.range[0], " to ",
      transfer.range[1], ". Give it two points or more, at different values."));
  }
  if (!(request.smoothness >= 0 && request.smoothness <= GrabCutRequest::MaxSmoothness))
  {
    throw InvalidInput(Message("The smoothness is ", request.smoothness, ". Give 0 to ",
      GrabCutRequest::MaxSmoothness, "."));
  }
  if (request.trimap && (request.trimap->size != volume.size || request.trimap->data == nullptr))
  {
    throw InvalidInput(
      "The trimap has another size than the volume. Resample it to the same grid.");
  }
}

}

Region SamplesNeeded(const GrabCutImage& image, const GrabCutRequest& request)
{
  const Index3& size = image.volume.size;
  const std::vector<PlacedSeed> seeds = PlaceSeeds(image, request.seeds);
  const Region region = ChooseRegion(image, request, seeds);
  constexpr int AlphaReach = 4;
  Region needed = Joined(ContextOf(region, size, request.model),
    Grown(region, { AlphaReach, AlphaReach, AlphaReach }, size));
  for (const PlacedSeed& seed : seeds)
  {
    needed = Joined(needed, Grown(seed.bounds, { AlphaReach, AlphaReach, AlphaReach }, size));
  }
  return needed;
}

GrabCut::GrabCut()
  : engines_(
      [](const ExecutionOptions& options) { return std::make_unique<GrabCutEngine>(options); })
{
}

GrabCut::~GrabCut() = default;

void GrabCut::SetOptions(const ExecutionOptions& options)
{
  engines_.SetOptions(options);
}

Segmentation GrabCut::Segment(
  const GrabCutImage& image, const GrabCutRequest& request, const Progress& progress)
{
  report_ = {};
  Check(image, request);
  const std::vector<PlacedSeed> seeds = PlaceSeeds(image, request.seeds);
  const Region region = ChooseRegion(image, request, seeds);
  Segmentation result;
  const auto voxels = static_cast<double>(VoxelCount(region.Size()));
  constexpr double NetworkSeconds = 0.3;
  Forecast forecast = { 0,
    request.model == GrabCutModel::Guided ? NetworkSeconds + 150e-9 * voxels : 10e-6 * voxels,
    5e-3 };
  // Moving to the GPU would lose stage one, which a new seed is waiting for.
  if (image.volume == lastVolume_ && region == lastRegion_ && !seeds.empty())
  {
    forecast.gpu = engines_.IsOnGpu() ? 0 : HUGE_VAL;
  }
  lastVolume_ = image.volume;
  lastRegion_ = region;
  engines_.Run(report_, forecast,
    [&](GrabCutEngine& engine, StageClock& clock)
    {
      result = engine.Segment(image, request, seeds, region, clock, progress);
      mesher_ = &engine.Mesher();
    });
  return result;
}

}
