#include "Segmentation/Stages.h"

#include "Regions/ComponentFinder.h"
#include "Segmentation/Appearance.h"

#include <cmath>
#include <numeric>

namespace voxelcut
{
namespace
{

constexpr float ClassicSmoothness = 50;
constexpr float ClassicLimit = 300;
constexpr int MaxClassicRounds = 30;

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
  const std::size_t toCut = BytesToCode(RegionsToCut(region, size, model), image, backend);
  const std::size_t toSee =
    model == GrabCutModel::Guided ? BytesToCode(RegionsToSee(region, size), image, backend) : 0;
  // The network's codes go before those of the cut come, which may have a mask to count them by.
  // There are hints too, and the pools round up by an eighth.
  const std::size_t bytes = VoxelCount(region.Size());
  const std::size_t rows = BytesPerRowOfRuns * (bytes / region.Size()[0]);
  const std::size_t scratch = std::max(toSee, toCut + bytes) + bytes + rows + Fields;
  return GridCut::BytesNeeded(region.Size()) + scratch + scratch / 8;
}

Stages::Stages(const GrabCutImage& image, const GrabCutRequest& request, const Region& region,
  BoxEngine& engine, const Threads& threads, StageClock& clock, const Progress& progress)
  : image_(image)
  , request_(request)
  , region_(region)
  , threads_(threads)
  , fixedHints_(FixedHints(image, request, region, threads))
  , coded_(Prepare(engine, progress.Part(0, 0.4)))
  , energy_(coded_,
      { static_cast<float>(request.smoothness) *
          (IsGuided() ? GuidedSmoothness : ClassicSmoothness),
        IsGuided() },
      threads, progress.Part(0.4, 0.5))
{
  first_.region = region;
  clock.Lap("prepare");
  if (HasStageOne())
  {
    CutFromBox(progress.Part(0.5, 1));
    clock.Lap("cut");
  }
}

CodedImage Stages::Prepare(BoxEngine& engine, const Progress& progress)
{
  engine.SetHints(fixedHints_, {});
  const Window window = FindWindow(image_, region_, IsGuided(), threads_);
  const Index3& size = image_.volume.size;
  if (IsGuided() && HasStageOne())
  {
    const CodedImage sharp(
      image_, RegionsToSee(region_, size), window, 0, engine, progress.Part(0, 0.3));
    guide_ = std::make_unique<Guide>(sharp, threads_, progress.Part(0.3, 0.75));
  }
  // Noise needs it, and the corners of an object on a plain ground are better without.
  const float sharpness = guide_ ? std::max(guide_->Plainness(), guide_->Airiness()) : 0;
  const float blur = IsGuided() ? 1 - sharpness : 0;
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
    guide_->Adopt(coded_);
    const bool isAiry = guide_->Airiness() > 0 && guide_->Plainness() < 1;
    CutGuided(first_, guide_->FromBox(), progress.Part(0, isAiry ? 0.5 : 1));
    if (!isAiry)
    {
      return;
    }
    ClassHistograms border;
    energy_.Count({}, &border);
    if (guide_->Reconsider(border.background))
    {
      CutGuided(first_, guide_->FromBox(), progress.Part(0.5, 1));
    }
    return;
  }
  Mask start(VoxelCount(region_.Size()), 1);
  std::transform(fixedHints_.begin(), fixedHints_.end(), start.begin(),
    [](std::uint8_t hint)
    { return hint == UnknownHint || hint == static_cast<int>(Hint::Object); });
  firstClasses_ = energy_.Count(start);
  Accumulate(firstClasses_.background, coded_.Surroundings());
  Iterate(first_, firstClasses_, MaxClassicRounds, progress);
}

void Stages::CutGuided(Segmentation& result, const Guide::Terms& terms, const Progress& progress)
{
  result.energy = energy_.Minimise(guide_->TerminalsOf(terms), progress);
  ++result.iterations;
  result.parts = WantedParts(coded_, guide_.get());
}

void Stages::Iterate(
  Segmentation& result, ClassHistograms& classes, int rounds, const Progress& progress)
{
  for (int round = 0; round < rounds; ++round)
  {
    const LogRatios ratios =
      FitLogRatios(coded_.Colours(), classes, IsGuided() ? GuidedLimit : ClassicLimit, threads_);
    result.energy = energy_.Minimise({ ratios.data(), nullptr, {} },
      progress.Part(round / static_cast<double>(rounds), (round + 1.0) / rounds));
    ++result.iterations;
    if (IsGuided() && round + 1 == rounds)
    {
      result.parts = WantedParts(coded_, guide_.get());
      return;
    }
    ClassHistograms border;
    ClassHistograms next = energy_.Count({}, IsGuided() ? &border : nullptr);
    const double voxels = Total(next.object);
    if (voxels == 0)
    {
      break;
    }
    if (IsGuided())
    {
      DiscountBorder(border, next);
    }
    Accumulate(next.background, coded_.Surroundings());
    const double change =
      std::inner_product(next.object.begin(), next.object.end(), classes.object.begin(), 0.0,
        std::plus<>(), [](double a, double b) { return std::abs(a - b); });
    classes = std::move(next);
    if (!IsGuided() && change <= 1e-4 * voxels)
    {
      break;
    }
  }
  result.parts = coded_.Engine().FindParts();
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
    return first_;
  }
  coded_.Engine().SetHints(fixedHints_, Stamp::Of(image_, seeds, region_));
  Segmentation result = { region_, {}, first_.iterations };
  const bool hasGuess = first_.parts.Voxels() > 0;
  if (guide_ && hasGuess)
  {
    std::vector<PlacedSeed> within = seeds;
    for (PlacedSeed& seed : within)
    {
      seed.voxel = Within(region_, seed.voxel);
      seed.bounds = Within(region_, seed.bounds);
    }
    const std::vector<PlacedSeed> correcting = guide_->Correcting(within, first_.parts);
    const Guide::Terms terms = guide_->FromSeeds(within, correcting, progress.Part(0, 0.3));
    if (guide_->IsPlain())
    {
      RuleOutSeededParts(first_.parts, correcting, coded_.Engine());
    }
    CutGuided(result, terms, progress.Part(0.3, 1));
  }
  else
  {
    ClassHistograms classes = hasGuess ? firstClasses_ : ClassesOfSeeds(seeds);
    Iterate(result, classes, hasGuess ? 2 : 5, progress);
  }
  clock.Lap("seeds");
  return result;
}

}
