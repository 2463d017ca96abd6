#include "Segmentation/Guide.h"

#include "Segmentation/Appearance.h"
#include "Segmentation/Prior/Distances.h"

#include <cmath>
#include <numeric>

namespace voxelcut
{
namespace
{

// In nats: the most that the network can say, and the grey on a plain ground.
constexpr float PlaceLimit = 6;
constexpr float PlainLimit = 4;
/// A seed's effect fades over this share of the box.
constexpr float SeedReach = 0.45F;
/// The looks of the two sides still speak for the mask that a seed corrects, so it pulls harder.
constexpr float SeedPull = 1.3F;
/// In nats, for the object. The cost of the border would otherwise shrink it.
constexpr float Lean = 0.2F;

}

Guide::Guide(const CodedImage& sharp, const Threads& threads, const Progress& progress)
  : threads_(threads)
  , sampling_(sharp.Box().size, sharp.Kept())
  , prior_(sharp, sampling_, threads, progress.Part(0, 0.5))
{
  sharp.Engine().Mark(sampling_, { AllOf(sharp.Box().size) }, trimap_);
  odds_ = prior_.Odds(trimap_, 1, progress.Part(0.5, 1));
  ground_ = FindGround(sharp, Tally(sharp, odds_));
}

void Guide::Adopt(const CodedImage& image)
{
  image_ = &image;
  // A noisy ground may be plain once it is blurred.
  if (Plainness() < 1)
  {
    Ground blurred = FindGround(image, Tally(image, odds_));
    ground_ = blurred.plainness > Plainness() ? blurred : ground_;
  }
  fromBox_ = TermsOf(odds_);
}

bool Guide::Reconsider(const Histogram& around)
{
  isHull_ = ground_.IsHull(around);
  if (isHull_ > 0)
  {
    fromBox_ = TermsOf(odds_);
  }
  return isHull_ > 0;
}

std::vector<PlacedSeed> Guide::Correcting(
  const std::vector<PlacedSeed>& seeds, const Components& first) const
{
  std::vector<PlacedSeed> inBox;
  Picks centres;
  for (const PlacedSeed& seed : seeds)
  {
    if (Contains(AllOf(first.size), seed.voxel))
    {
      inBox.push_back(seed);
      centres.rows.push_back(seed.voxel);
    }
  }
  const std::vector<std::uint8_t> hints = image_->Engine().HintsAt(centres);
  const std::vector<Code> codes = IsPlain() ? image_->CodesAt(centres) : std::vector<Code>();
  std::vector<PlacedSeed> correcting;
  for (std::size_t i = 0; i < inBox.size(); ++i)
  {
    const bool isObject = hints[i] == static_cast<int>(Hint::Object);
    if (isObject != first.PartAt(inBox[i].voxel).has_value() &&
      (!IsPlain() || ground_.sides[codes[i]] == (isObject ? -1.0F : 1.0F)))
    {
      correcting.push_back(inBox[i]);
    }
  }
  return correcting;
}

/// Each voxel counts for both sides, by its odds. A lattice of them is enough.
ClassHistograms Guide::Tally(const CodedImage& image, const prior::Field& odds) const
{
  constexpr int PerAxis = 40;
  const CodedBox& box = image.Box();
  const double weight = std::accumulate(box.size.begin(), box.size.end(), 1.0,
    [](double product, int length) { return product * std::max(1.0, 1.0 * length / PerAxis); });
  const Histogram none(image.Colours().features.size());
  ClassHistograms classes = { none, none };
  const prior::Interpolation between = sampling_.Between();
  const std::vector<float> shares = OnEvenLattice(threads_, box.size, PerAxis,
    [&](const Index3& voxel) { return 1 / (1 + std::exp(-between.At(odds.data(), voxel))); });
  // The same voxels, in the same order.
  const Picks lattice = Lattice(box.size, PerAxis);
  const std::vector<Code> codes = image.CodesAt(lattice);
  const std::vector<std::uint8_t> hints = image.Engine().HintsAt(lattice);
  for (std::size_t i = 0; i < codes.size(); ++i)
  {
    const float hinted = hints[i] == static_cast<int>(Hint::Object) ? 1 : 0;
    const float share = hints[i] == UnknownHint ? shares[i] : hinted;
    classes.object[codes[i]] += weight * share;
    classes.background[codes[i]] += weight * (1 - share);
  }
  return classes;
}

Guide::Terms Guide::TermsOf(const prior::Field& odds) const
{
  const float plain = Plainness();
  // On a wholly plain ground, the looks of the two sides count for nothing.
  const Histogram none(image_->Colours().features.size());
  const ClassHistograms classes = plain < 1 ? Tally(*image_, odds) : ClassHistograms{ none, none };
  Terms terms = { FitLogRatios(image_->Colours(), classes, GuidedLimit, threads_), odds };
  // The last code is that of NaN, which has a ratio of its own.
  std::transform(terms.ratios.begin(), terms.ratios.end() - 1, ground_.sides.begin(),
    terms.ratios.begin(),
    [=](float ratio, float side)
    {
      // However sure the network is, the air within its hull stays out.
      const float veto = isHull_ * std::min(side, 0.0F) * (PlaceLimit + GuidedLimit);
      return (1 - plain) * (ratio + veto) + plain * PlainLimit * side;
    });
  for (float& place : terms.places)
  {
    place = (1 - plain) * std::clamp(place + Lean, -PlaceLimit, PlaceLimit);
  }
  return terms;
}

Guide::Terms Guide::FromSeeds(const std::vector<PlacedSeed>& seeds,
  const std::vector<PlacedSeed>& correcting, const Progress& progress) const
{
  const float trust = Plainness() * (1 - ground_.intricacy);
  if (correcting.empty() || (Plainness() == 1 && trust == 0))
  {
    return fromBox_;
  }
  const auto marked = [&](prior::Marks marks, const std::vector<PlacedSeed>& some)
  {
    std::vector<Region> parts;
    for (const PlacedSeed& seed : some)
    {
      const Region part = Shared(seed.bounds, AllOf(image_->Box().size));
      IsEmpty(part) ? void() : parts.push_back(part);
    }
    image_->Engine().Mark(sampling_, parts, marks);
    return marks;
  };

  // Only near a seed that asks for it may the object grow, or shrink.
  const prior::Marks asking = marked({}, correcting);
  const std::array<prior::Field, 2> distances = { prior::Distances(asking.sides[0]),
    prior::Distances(asking.sides[1]) };
  const auto nearness = [&](bool object, std::size_t sample)
  {
    const float far = distances[object ? 1 : 0][sample] / SeedReach;
    return std::exp(-far * far);
  };
  // Where the greys do not settle the border, one more look spreads a correction along it.
  prior::Field odds = prior_.Odds(marked(trimap_, seeds), IsPlain() ? 1 : 2, progress);
  const float pull = IsPlain() ? 1 : SeedPull;
  prior::ForSamples(threads_, AllOf(prior::Samples),
    [&](const Index3& sample)
    {
      const std::size_t i = OffsetIn(prior::Samples, sample);
      odds[i] = odds_[i] + pull * (odds[i] - odds_[i]) * nearness(odds[i] > odds_[i], i);
    });
  Terms terms = TermsOf(odds);
  if (trust > 0)
  {
    Overrule(odds, distances, trust, terms.places);
  }
  return terms;
}

/// On a plain ground the network counts only near the seeds and where they changed its mind. The
/// margins leave no skin of what they took out.
void Guide::Overrule(const prior::Field& odds, const std::array<prior::Field, 2>& toSeeds,
  float trust, prior::Field& places) const
{
  // In widths of the box.
  constexpr float AroundChange = 0.13F;
  constexpr float AroundSeed = 0.33F;
  for (const bool object : { false, true })
  {
    Mask changed(odds.size());
    std::transform(odds.begin(), odds.end(), odds_.begin(), changed.begin(),
      [=](float now, float first) { return (now > 0) == object && (first > 0) != object; });
    const prior::Field distances = prior::Distances(changed);
    for (std::size_t i = 0; i < odds.size(); ++i)
    {
      const bool isNear = distances[i] < AroundChange || toSeeds[object ? 1 : 0][i] < AroundSeed;
      const bool counts = isNear && (odds[i] > 0) == object;
      places[i] += counts ? trust * std::clamp(8 * odds[i], -PlaceLimit, PlaceLimit) : 0;
    }
  }
}

}
