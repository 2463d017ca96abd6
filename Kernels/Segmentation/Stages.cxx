#include "Segmentation/Stages.h"

#include "Segmentation/Appearance.h"

#include <cmath>
#include <cstring>
#include <numeric>

namespace voxelcut
{
namespace
{

constexpr float ClassicSmoothness = 50;
constexpr float ClassicLimit = 300;
constexpr int MaxClassicRounds = 30;

Segmentation Copy(const Segmentation& from, const Threads& threads)
{
  Segmentation copy = { from.region, Mask(from.mask.size()), from.objectVoxels, from.iterations,
    from.energy };
  threads.PackSamples({ from.mask.data(), ScalarType::UInt8, from.region.Size() }, 0,
    from.mask.size(), copy.mask.data());
  return copy;
}

/// What is coded for the cut. Classic learns the background's look from all of the volume.
CodedRegions RegionsToCut(const Region& region, const Index3& volumeSize, GrabCutModel model)
{
  const Index3 size = region.Size();
  const Region shell = model == GrabCutModel::Classic
    ? AllOf(volumeSize)
    : Grown(region, { 1 + size[0] / 40, 1 + size[1] / 40, 1 + size[2] / 40 }, volumeSize);
  return { shell, Grown(region, { 1, 1, 1 }, volumeSize), region };
}

CodedRegions RegionsToSee(const Region& region, const Index3& volumeSize)
{
  const Region seen = Grown(region, prior::ReachPast(region.Size()), volumeSize);
  return { seen, seen, region };
}

}

Region ContextOf(const Region& region, const Index3& volumeSize, GrabCutModel model)
{
  return Joined(
    RegionsToCut(region, volumeSize, model).context, RegionsToSee(region, volumeSize).context);
}

std::size_t EngineBytes(
  const GrabCutImage& image, const Region& region, GrabCutModel model, Backend backend)
{
  constexpr std::size_t Fields = 1 << 19; // Those on the network's samples, and the lattices.
  const Index3& size = image.volume.size;
  const std::size_t toCut = RegionsToCut(region, size, model).BytesNeeded(image, backend);
  const std::size_t toSee =
    model == GrabCutModel::Guided ? RegionsToSee(region, size).BytesNeeded(image, backend) : 0;
  // The network's codes go before those of the cut come, which may have a mask to count them by.
  // There are hints too, and the pools round up by an eighth.
  const std::size_t bytes = VoxelCount(region.Size());
  const std::size_t scratch = std::max(toSee, toCut + bytes) + bytes + Fields;
  return GridCut::BytesNeeded(region.Size()) + scratch + scratch / 8;
}

Stages::Stages(const GrabCutImage& image, const GrabCutRequest& request, const Region& region,
  BoxEngine& engine, const Threads& threads, StageClock& clock, const Progress& progress)
  : image_(image)
  , request_(request)
  , region_(region)
  , threads_(threads)
  , trimap_(request.trimap ? ReadTrimap(*request.trimap, region) : Mask())
  , coded_(Prepare(engine, progress.Part(0, 0.4)))
  , energy_(coded_,
      { static_cast<float>(request.smoothness) *
          (IsGuided() ? GuidedSmoothness : ClassicSmoothness),
        IsGuided() },
      threads, progress.Part(0.4, 0.5))
{
  first_.region = region;
  RuleOutBlanks(image.volume, region, trimap_, threads);
  clock.Lap("prepare");
  if (HasStageOne())
  {
    CutFromBox(progress.Part(0.5, 1));
    clock.Lap("cut");
  }
}

CodedImage Stages::Prepare(BoxEngine& engine, const Progress& progress)
{
  const Window window = FindWindow(image_, region_, IsGuided(), threads_);
  const Index3& size = image_.volume.size;
  if (IsGuided() && HasStageOne())
  {
    const CodedImage sharp(
      image_, RegionsToSee(region_, size), window, 0, engine, progress.Part(0, 0.3));
    guide_ = std::make_unique<Guide>(sharp, trimap_, threads_, progress.Part(0.3, 0.75));
  }
  // Noise needs it, and the corners of an object on a plain ground are better without.
  const float blur = guide_ ? 1 - guide_->Plainness() : IsGuided() ? 1.0F : 0.0F;
  return { image_, RegionsToCut(region_, size, request_.model), window, blur, engine,
    progress.Part(0.75, 1) };
}

bool Stages::Serves(
  const GrabCutImage& image, const GrabCutRequest& request, const Region& region) const
{
  return image.volume == image_.volume && image.channels == image_.channels &&
    image.transfer == image_.transfer && image.geometry == image_.geometry && region == region_ &&
    request.model == request_.model && request.smoothness == request_.smoothness &&
    request.box.has_value() == request_.box.has_value() && request.trimap == request_.trimap;
}

void Stages::CutFromBox(const Progress& progress)
{
  if (guide_)
  {
    guide_->Adopt(coded_, trimap_);
    Components parts = CutGuided(first_, guide_->FromBox(), trimap_, progress);
    firstParts_ =
      guide_->IsPlain() && parts.sizes.size() > 1 ? std::optional(std::move(parts)) : std::nullopt;
    return;
  }
  Mask start(VoxelCount(region_.Size()), 1);
  std::transform(
    trimap_.begin(), trimap_.end(), start.begin(), [](std::uint8_t hint) { return hint != 0; });
  firstClasses_ = energy_.Count(start);
  Accumulate(firstClasses_.background, coded_.Surroundings());
  Iterate(first_, firstClasses_, trimap_, MaxClassicRounds, progress);
}

Components Stages::CutGuided(
  Segmentation& result, const Guide::Terms& terms, const Mask& hints, const Progress& progress)
{
  result.energy = energy_.Minimise(guide_->TerminalsOf(terms), hints, result.mask, progress);
  ++result.iterations;
  Components parts = DropIslands(coded_.Box(), hints, guide_.get(), threads_, result.mask);
  result.objectVoxels = VoxelsOf(parts);
  return parts;
}

void Stages::Iterate(Segmentation& result, ClassHistograms& classes, const Mask& hints, int rounds,
  const Progress& progress)
{
  for (int round = 0; round < rounds; ++round)
  {
    const LogRatios ratios =
      FitLogRatios(coded_.Colours(), classes, IsGuided() ? GuidedLimit : ClassicLimit, threads_);
    result.energy = energy_.Minimise({ ratios.data(), nullptr, {}, nullptr }, hints, result.mask,
      progress.Part(round / static_cast<double>(rounds), (round + 1.0) / rounds));
    ++result.iterations;
    if (IsGuided() && round + 1 == rounds)
    {
      result.objectVoxels =
        VoxelsOf(DropIslands(coded_.Box(), hints, guide_.get(), threads_, result.mask));
      return;
    }
    ClassHistograms border;
    ClassHistograms next = energy_.Count(result.mask, IsGuided() ? &border : nullptr);
    result.objectVoxels = static_cast<std::size_t>(Total(next.object));
    if (IsGuided())
    {
      DiscountBorder(border, next);
    }
    Accumulate(next.background, coded_.Surroundings());
    if (result.objectVoxels == 0)
    {
      return;
    }
    const double change =
      std::inner_product(next.object.begin(), next.object.end(), classes.object.begin(), 0.0,
        std::plus<>(), [](double a, double b) { return std::abs(a - b); });
    classes = std::move(next);
    if (!IsGuided() && change <= 1e-4 * static_cast<double>(result.objectVoxels))
    {
      return;
    }
  }
}

/// Voxels on a sharp border are mixtures. A class that learnt from them would claim all of them.
void Stages::DiscountBorder(const ClassHistograms& border, ClassHistograms& classes) const
{
  // Gaussians as wide as the step across the border meet in the middle of it.
  classes.blur = 0.4 * Contrast(coded_.Colours(), border);
  // A thin object is all border.
  if (Total(border.object) > 0.7 * Total(classes.object))
  {
    return;
  }
  Accumulate(classes.object, border.object, -1);
  Accumulate(classes.background, border.background, -1);
}

/// The object starts as the neighbourhoods of its seeds, and the background as everything.
ClassHistograms Stages::ClassesOfSeeds(const std::vector<PlacedSeed>& seeds) const
{
  Mask start(VoxelCount(region_.Size()), 0);
  for (const PlacedSeed& seed : seeds)
  {
    if (seed.hint == Hint::Object)
    {
      const Region bounds = Grown(Within(region_, seed.bounds), { 1, 1, 1 }, region_.Size());
      ForVoxels(bounds, [&](const Index3& voxel) { start[OffsetIn(region_.Size(), voxel)] = 1; });
    }
  }
  ClassHistograms classes = energy_.Count(start);
  Accumulate(classes.background, coded_.Surroundings());
  return classes;
}

Segmentation Stages::Finish(
  const std::vector<PlacedSeed>& seeds, StageClock& clock, const Progress& progress)
{
  if (seeds.empty())
  {
    return Copy(first_, threads_);
  }
  Mask hints = trimap_;
  if (hints.empty())
  {
    hints.resize(VoxelCount(region_.Size()));
    threads_.Fill(hints.data(), 0, hints.size(), 1,
      [](std::size_t begin, std::size_t end, void* share)
      { std::memset(share, UnknownHint, end - begin); });
  }
  StampSeeds(image_, seeds, region_, hints, threads_);
  RuleOutBlanks(image_.volume, region_, hints, threads_);
  Segmentation result = { region_, {}, 0, first_.iterations };
  if (guide_ && first_.objectVoxels > 0)
  {
    std::vector<PlacedSeed> within = seeds;
    for (PlacedSeed& seed : within)
    {
      seed.voxel = Within(region_, seed.voxel);
      seed.bounds = Within(region_, seed.bounds);
    }
    const std::vector<PlacedSeed> correcting = guide_->Correcting(within, hints, first_.mask);
    const Guide::Terms terms = guide_->FromSeeds(within, correcting, hints, progress.Part(0, 0.3));
    if (firstParts_)
    {
      RuleOutSeededParts(region_.Size(), *firstParts_, correcting, hints);
    }
    CutGuided(result, terms, hints, progress.Part(0.3, 1));
  }
  else
  {
    const bool hasGuess = first_.objectVoxels > 0;
    ClassHistograms classes = hasGuess ? firstClasses_ : ClassesOfSeeds(seeds);
    Iterate(result, classes, hints, hasGuess ? 2 : 5, progress);
  }
  clock.Lap("seeds");
  return result;
}

}
