#include "Segmentation/Starts.h"

#include "Segmentation/Appearance.h"
#include "Segmentation/Mixture.h"
#include "Segmentation/Plausibility.h"

#include <cmath>

namespace voxelcut
{
namespace
{

// What a candidate's score gains and loses. docs/grabcut.md says how they were checked.
constexpr double EdgeReward = 16;
constexpr double CutOffPenalty = 10;
constexpr double SlackPenalty = 100;
constexpr double ScatterPenalty = 4;
constexpr double LeakPenalty = 26;
constexpr double CompactBonus = 8;
/// Scores this close count as a tie.
constexpr double Tie = 0.3;
constexpr int Rounds = 4;

struct Scene
{
  const CodedImage& image;
  const Lattice& lattice;
  const Mask& hints;
  std::vector<Code> codes;
  Field radii;       ///< 1 on the ellipsoid inscribed in the box.
  Histogram outside; ///< The surroundings, and a little of the corners in case there are none.
};

/// How much a start trusts the box's shape over the image.
struct Style
{
  /// Smooth at the lattice's scale and drawn to an ellipsoid, rather than free to take any shape.
  bool compact;
  float slope;  ///< Of the prior, in nats per radius.
  float radius; ///< Where the prior is neutral.
  float smoothness;

  /// What lies around a compact object may be its own kind of tissue, so it counts for less.
  double WeightOfSurroundings() const { return compact ? 0.1 : 1; }
};

struct Candidate
{
  Style style;
  Guess guess;
  Mask mask;
  double leak = 0; ///< The share of the outside that looks like it.
  double edges = 0;
  double slack = 0;
  double score = 0;
};

Scene MakeScene(const CodedImage& image, const Lattice& lattice, const Mask& hints)
{
  Scene scene = { image, lattice, hints, {}, {}, image.Surroundings() };
  ForVoxels(AllOf(lattice.Box().size),
    [&](const Index3& point)
    {
      const auto [x, y, z] = lattice.Place(point);
      const float square = x * x + y * y + z * z;
      scene.codes.push_back(*lattice.Box().At(point));
      scene.radii.push_back(std::sqrt(square));
      scene.outside[scene.codes.back()] += square > 1.5F ? 0.1 * lattice.VoxelsPerPoint() : 0;
    });
  return scene;
}

/// `hintOf(point)` sorts the lattice's points. All around the box is background.
template <class HintOf>
ClassHistograms Tally(const Scene& scene, const Style& style, const HintOf& hintOf)
{
  ClassHistograms classes = { Histogram(scene.outside.size()), Histogram(scene.outside.size()) };
  Accumulate(classes.background, scene.image.Surroundings(), style.WeightOfSurroundings());
  const double weight = scene.lattice.VoxelsPerPoint();
  for (std::size_t i = 0; i < scene.codes.size(); ++i)
  {
    const Hint given = scene.hints.empty() ? Hint::Unknown : static_cast<Hint>(scene.hints[i]);
    const Hint hint = given == Hint::Unknown ? hintOf(i) : given;
    if (hint != Hint::Unknown)
    {
      (hint == Hint::Object ? classes.object : classes.background)[scene.codes[i]] += weight;
    }
  }
  return classes;
}

/// Four compact starts from the middle of the box. Then free ones: from all of the box, and from
/// each side of each step between its shades.
std::vector<Candidate> MakeStarts(const Scene& scene)
{
  std::vector<Candidate> starts;
  const auto add = [&](const Style& style, const auto& hintOf) {
    starts.push_back({ style, { Tally(scene, style, hintOf), {} }, {} });
  };
  const auto within = [&](float radius)
  {
    return [&scene, radius](std::size_t i)
    {
      return scene.radii[i] < radius ? Hint::Object
        : scene.radii[i] > 1         ? Hint::Background
                                     : Hint::Unknown;
    };
  };
  for (const float radius : { 0.61F, 0.69F, 0.77F })
  {
    add({ true, 5, radius, 4 }, within(0.5F));
  }
  add({ true, 3, 0.66F, 2 }, within(0.4F));
  const Style anyShape = { false, 1, 0.7F, GuidedSmoothness };
  add(anyShape, within(0.9F));

  const Palette& palette = scene.image.Colours();
  const Mixture shades(palette, starts.back().guess.classes.object, 0.02);
  std::vector<int> shadeOf(palette.features.size(), -1);
  for (const Code code : scene.codes)
  {
    if (shadeOf[code] < 0 && code != palette.Missing())
    {
      shadeOf[code] = shades.Nearest(palette.features[code]);
    }
  }
  for (int step = 1; step < shades.ComponentCount(); ++step)
  {
    for (const bool above : { false, true })
    {
      add(anyShape,
        [&](std::size_t i)
        {
          const int shade = shadeOf[scene.codes[i]];
          return shade < 0 || (shade >= step) != above ? Hint::Background
            : scene.radii[i] < 0.9F                    ? Hint::Object
                                                       : Hint::Unknown;
        });
    }
  }
  return starts;
}

double Leak(const Scene& scene, const Histogram& object)
{
  const LogRatios ratios =
    FitLogRatios(scene.image.Colours(), { object, scene.outside }, GuidedLimit, Threads(1));
  double alike = 0;
  for (std::size_t code = 0; code < ratios.size(); ++code)
  {
    alike += scene.outside[code] / (1 + std::exp(-ratios[code]));
  }
  return alike / std::max(Total(scene.outside), 1e-9);
}

void Evolve(const Scene& scene, Candidate& candidate)
{
  const Threads serial(1);
  const auto cut = GridCut::Create({ Backend::Cpu, 0, 0, 1 });
  const CodedBox& box = scene.lattice.Box();
  const Style& style = candidate.style;
  const auto stride = static_cast<float>(box.FinestStep() / scene.image.Box().FinestStep());
  Energy energy(scene.image.Colours(), box,
    { style.smoothness / (style.compact ? 1 : stride), true }, *cut, serial);
  Guess& guess = candidate.guess;
  for (const float radius : scene.radii)
  {
    guess.prior.push_back(style.slope * (style.radius - radius));
  }
  const auto priorRows = [&](int y, int z, float* row)
  { std::copy_n(&guess.prior[OffsetIn(box.size, 0, y, z)], box.size[0], row); };
  for (int round = 0; round < Rounds; ++round)
  {
    energy.Minimise(FitLogRatios(scene.image.Colours(), guess.classes, GuidedLimit, serial),
      priorRows, scene.hints, candidate.mask);
    KeepWholeParts(box, energy.Alike(), candidate.mask);
    if (std::count(candidate.mask.begin(), candidate.mask.end(), 1) == 0)
    {
      break;
    }
    guess.classes =
      Tally(scene, style, [&](std::size_t i) { return static_cast<Hint>(candidate.mask[i]); });
  }

  const Shape shape = MeasureShape(box, energy.Alike(), candidate.mask);
  candidate.edges = shape.edges;
  candidate.slack = shape.slack;
  candidate.leak = Leak(scene, guess.classes.object);
  candidate.score = shape.empty ? -1e3
                                : EdgeReward * shape.edges - CutOffPenalty * shape.cutOff -
      SlackPenalty * shape.slack - ScatterPenalty * shape.scatter - LeakPenalty * candidate.leak;

  // The full-size cut is to refine this outline, and not to find its way back to what was dropped.
  const float inside = style.compact ? 0.5F : 0;
  const float outside = style.compact ? -1.5F : -2.5F;
  for (std::size_t i = 0; i < guess.prior.size(); ++i)
  {
    guess.prior[i] += candidate.mask[i] != 0 ? inside : outside;
  }
}

/// Favours the compact candidates as far as no shade sets an object apart. Returns how far one
/// does.
double WeighStyles(std::vector<Candidate>& candidates)
{
  const auto best = [&](bool compact) -> const Candidate&
  {
    return *std::max_element(candidates.begin(), candidates.end(),
      [=](const Candidate& a, const Candidate& b)
      {
        return std::pair(a.style.compact == compact, a.score) <
          std::pair(b.style.compact == compact, b.score);
      });
  };
  const Candidate& free = best(false);
  const Candidate& compact = best(true);
  // Clipped log ratios leave a leak of 0.05 even between classes that are far apart.
  const double byLeak = 1 - std::clamp((free.leak + 0.2 * free.slack - 0.06) / 0.04, 0.0, 1.0);
  // Where both found the same material with sharp edges, the ellipsoid can only have cut its
  // corners off.
  const bool sameMaterial =
    Total(free.guess.classes.object) > 0.7 * Total(compact.guess.classes.object) &&
    free.leak < compact.leak && compact.leak < 0.15 && free.edges > 0.85;
  const double byRival = sameMaterial ? std::clamp(free.score - compact.score + 2, 0.0, 1.0) : 0;
  const double distinctness = std::max(byLeak, byRival);
  for (Candidate& candidate : candidates)
  {
    candidate.score +=
      candidate.style.compact ? CompactBonus * (1 - distinctness) - 2 * byRival : 0;
  }
  return distinctness;
}

/// Near ties are averaged, so that a small change of the image cannot flip the result.
Guess Blend(const std::vector<Candidate>& candidates)
{
  const Candidate& best = *std::max_element(candidates.begin(), candidates.end(),
    [](const Candidate& a, const Candidate& b) { return a.score < b.score; });
  std::vector<double> weights(candidates.size());
  std::transform(candidates.begin(), candidates.end(), weights.begin(),
    [&](const Candidate& candidate) { return std::exp((candidate.score - best.score) / Tie); });
  // Not in nested braces: GCC 12 destroys the inner members twice if a later one throws.
  Guess blend;
  blend.classes.object = blend.classes.background = Histogram(best.guess.classes.object.size());
  blend.prior.resize(best.guess.prior.size());
  for (std::size_t i = 0; i < candidates.size(); ++i)
  {
    const Guess& guess = candidates[i].guess;
    const double weight = weights[i] / Total(weights);
    Accumulate(blend.classes.object, guess.classes.object, weight);
    Accumulate(blend.classes.background, guess.classes.background, weight);
    std::transform(blend.prior.begin(), blend.prior.end(), guess.prior.begin(), blend.prior.begin(),
      [=](float sum, float prior) { return sum + static_cast<float>(weight) * prior; });
  }
  return blend;
}

}

Guess GuessObject(const CodedImage& image, const Lattice& lattice, const Mask& hints,
  const Threads& threads, const Progress& progress)
{
  const Scene scene = MakeScene(image, lattice, hints);
  std::vector<Candidate> candidates = MakeStarts(scene);
  threads.ForEach(
    candidates.size(), 1, [&](std::size_t i) { Evolve(scene, candidates[i]); }, progress);
  const double distinctness = WeighStyles(candidates);
  Guess guess = Blend(candidates);
  guess.distinctness = distinctness;
  return guess;
}

}
