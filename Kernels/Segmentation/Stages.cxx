#include "Segmentation/Stages.h"

#include "Segmentation/Appearance.h"
#include "Segmentation/Islands.h"
#include "Segmentation/SeedPull.h"
#include "Segmentation/Starts.h"

#include <cmath>
#include <cstring>
#include <numeric>

namespace voxelcut
{
namespace
{

constexpr int LatticePoints = 32;
constexpr int GuidedRounds = 3;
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

}

Region ContextOf(const Region& region, const Index3& volumeSize, GrabCutModel model)
{
  const Index3 size = region.Size();
  return model == GrabCutModel::Classic
    ? AllOf(volumeSize)
    : Grown(region, { 1 + size[0] / 40, 1 + size[1] / 40, 1 + size[2] / 40 }, volumeSize);
}

Stages::Stages(const GrabCutImage& image, const GrabCutRequest& request, const Region& region,
  GridCut& cut, const Threads& threads, StageClock& clock, const Progress& progress)
  : image_(image)
  , request_(request)
  , region_(region)
  , threads_(threads)
  , coded_(image, region, ContextOf(region, image.volume.size, request.model), IsGuided(), threads,
      progress.Part(0, 0.1))
  , lattice_(coded_.Box(), LatticePoints)
  , energy_(coded_.Colours(), coded_.Box(),
      { static_cast<float>(request.smoothness) *
          (IsGuided() ? GuidedSmoothness : ClassicSmoothness),
        IsGuided() },
      cut, threads, progress.Part(0.1, 0.2))
  , trimap_(request.trimap ? ReadTrimap(*request.trimap, region) : Mask())
{
  first_.result.region = region;
  RuleOutBlanks(image.volume, region, trimap_, threads);
  clock.Lap("prepare");
  if (HasStageOne())
  {
    StartFromBox(progress.Part(0.2, 0.3));
    clock.Lap("start");
    Iterate(first_, trimap_, IsGuided() ? GuidedRounds : MaxClassicRounds, progress.Part(0.3, 1));
    if (IsGuided())
    {
      // Every change of the seeds starts from these.
      first_.ratios = FitLogRatios(coded_.Colours(), first_.classes, GuidedLimit, threads_);
    }
    clock.Lap("cut");
  }
}

bool Stages::Serves(
  const GrabCutImage& image, const GrabCutRequest& request, const Region& region) const
{
  return image.volume == image_.volume && image.channels == image_.channels &&
    image.transfer == image_.transfer && image.geometry == image_.geometry && region == region_ &&
    request.model == request_.model && request.smoothness == request_.smoothness &&
    request.box.has_value() == request_.box.has_value() && request.trimap == request_.trimap;
}

void Stages::StartFromBox(const Progress& progress)
{
  if (!IsGuided())
  {
    Mask start(VoxelCount(region_.Size()), 1);
    std::transform(
      trimap_.begin(), trimap_.end(), start.begin(), [](std::uint8_t hint) { return hint != 0; });
    first_.classes = energy_.Count(start);
    Accumulate(first_.classes.background, coded_.Surroundings());
    return;
  }
  Mask hints;
  if (!trimap_.empty())
  {
    ForVoxels(AllOf(lattice_.Box().size),
      [&](const Index3& point)
      { hints.push_back(trimap_[OffsetIn(region_.Size(), lattice_.Voxel(point))]); });
  }
  Guess guess = GuessObject(coded_, lattice_, hints, threads_, progress);
  first_.classes = std::move(guess.classes);
  distinctness_ = guess.distinctness;
  first_.prior = std::move(guess.prior);
}

void Stages::Iterate(State& state, const Mask& hints, int rounds, const Progress& progress)
{
  Segmentation& result = state.result;
  Energy::PriorRows prior;
  if (!state.prior.empty())
  {
    prior = [&](int y, int z, float* row) { lattice_.InterpolateRow(state.prior, y, z, row); };
  }
  for (int round = 0; round < rounds; ++round)
  {
    ClassHistograms taught = state.classes;
    LogRatios ratios = std::exchange(state.ratios, {});
    if (const double count = Total(state.seeded.object) + Total(state.seeded.background); count > 0)
    {
      // Together, the seeds weigh more than half as much as the object.
      const double weight = 0.6 * Total(state.classes.object) / count;
      Accumulate(taught.object, state.seeded.object, weight);
      Accumulate(taught.background, state.seeded.background, weight);
      ratios.clear();
    }
    if (ratios.empty())
    {
      ratios =
        FitLogRatios(coded_.Colours(), taught, IsGuided() ? GuidedLimit : ClassicLimit, threads_);
    }
    result.energy = energy_.Minimise(ratios, prior, hints, result.mask,
      progress.Part(round / static_cast<double>(rounds), (round + 1.0) / rounds));
    ++result.iterations;
    if (IsGuided() && round + 1 == rounds)
    {
      result.objectVoxels = DropIslands(coded_.Box(), hints, HasStageOne(), threads_, result.mask);
      if (&state != &first_)
      {
        return; // Only stage one's last model is used again.
      }
    }
    const bool isSharp = IsGuided() && distinctness_ > 0;
    ClassHistograms border;
    ClassHistograms classes = energy_.Count(result.mask, isSharp ? &border : nullptr);
    result.objectVoxels = static_cast<std::size_t>(Total(classes.object));
    if (isSharp)
    {
      DiscountBorder(border, classes);
    }
    Accumulate(classes.background, coded_.Surroundings());
    if (result.objectVoxels == 0)
    {
      return;
    }
    const double change =
      std::inner_product(classes.object.begin(), classes.object.end(), state.classes.object.begin(),
        0.0, std::plus<>(), [](double a, double b) { return std::abs(a - b); });
    state.classes = std::move(classes);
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
  classes.blur = 0.4 * distinctness_ * Contrast(coded_.Colours(), border);
  // A thin object is all border.
  if (Total(border.object) > 0.7 * Total(classes.object))
  {
    return;
  }
  Accumulate(classes.object, border.object, -distinctness_);
  Accumulate(classes.background, border.background, -distinctness_);
}

/// The object starts as the neighbourhoods of its seeds, and the background as everything.
void Stages::StartFromSeeds(State& state, const std::vector<PlacedSeed>& seeds) const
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
  state.classes = energy_.Count(start);
  Accumulate(state.classes.background, coded_.Surroundings());
}

void Stages::LearnFromSeeds(
  State& state, const std::vector<PlacedSeed>& seeds, const Mask& hints) const
{
  const Index3 size = region_.Size();
  const LogRatios& ratios = state.ratios = first_.ratios;
  state.seeded = { Histogram(ratios.size()), Histogram(ratios.size()) };
  std::vector<Pull> pulls;
  for (const PlacedSeed& seed : seeds)
  {
    const Index3 centre = Within(region_, seed.voxel);
    const auto holds = [&](const Index3& voxel)
    { return hints[OffsetIn(size, voxel)] == static_cast<int>(seed.hint); };
    // A seed that later ones have painted over says no more.
    if (!Contains(region_, seed.voxel) || !holds(centre))
    {
      continue;
    }
    const bool object = seed.hint == Hint::Object;
    const bool corrects = (first_.result.mask[OffsetIn(size, centre)] != 0) != object;
    // Background put on what is plainly the object's material cuts a piece off, and no more.
    const auto cutsOff = [&](const Index3& voxel)
    { return !object && ratios[*coded_.Box().At(voxel)] > 0.7F * GuidedLimit; };
    pulls.push_back({ centre, object, corrects && !cutsOff(centre) });
    if (pulls.back().reachesFar)
    {
      Histogram& counts = object ? state.seeded.object : state.seeded.background;
      ForVoxels(Grown(Within(region_, seed.bounds), {}, size),
        [&](const Index3& voxel)
        {
          counts[*coded_.Box().At(voxel)] +=
            holds(voxel) && !(distinctness_ > 0 && cutsOff(voxel)) ? 1 : 0;
        });
    }
  }
  AddSeedPull(lattice_, pulls, threads_, state.prior);
}

Segmentation Stages::Finish(
  const std::vector<PlacedSeed>& seeds, StageClock& clock, const Progress& progress)
{
  if (seeds.empty())
  {
    return Copy(first_.result, threads_);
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
  State state;
  state.result.region = region_;
  state.result.iterations = first_.result.iterations;
  state.classes = first_.classes;
  state.prior = first_.prior;
  const bool hasGuess = first_.result.objectVoxels > 0;
  if (!hasGuess)
  {
    StartFromSeeds(state, seeds);
    state.prior.clear();
  }
  else if (IsGuided())
  {
    LearnFromSeeds(state, seeds, hints);
  }
  Iterate(state, hints, hasGuess ? 2 : 5, progress);
  clock.Lap("seeds");
  return std::move(state.result);
}

}
