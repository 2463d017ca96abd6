#include "Segmentation/Prior/Features.h"

#include "Segmentation/Mixture.h"

#include <cmath>
#include <numeric>

namespace voxelcut::prior
{
namespace
{

constexpr int Knots = 64;
constexpr int Bins = 32;
constexpr int Quarter = (Side - 2 * Margin) / 4;

/// For each code, its place along the direction in which the box's colours differ most.
std::vector<float> Greys(const CodedImage& image)
{
  const Palette& palette = image.Colours();
  Histogram counts(palette.features.size());
  for (const Code code : image.CodesAt(Lattice(image.Box().size, Side)))
  {
    ++counts[code];
  }
  const Mixture::Vector axis = WidestAxis(palette, counts);
  std::vector<float> greys(counts.size());
  std::transform(palette.features.begin(), palette.features.end(), greys.begin(),
    [&](const Feature& feature) {
      return static_cast<float>(std::inner_product(axis.begin(), axis.end(), feature.begin(), 0.0));
    });
  return greys;
}

std::vector<float> Sorted(const Field& field, const Region& part)
{
  std::vector<float> values;
  ForVoxels(part, [&](const Index3& at) { values.push_back(field[OffsetIn(Samples, at)]); });
  std::sort(values.begin(), values.end());
  return values;
}

float Quantile(const std::vector<float>& sorted, double share)
{
  return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size()))];
}

float PlaceOf(const Index3& sample)
{
  const auto square = [&](int axis)
  { return std::pow((2.0 * sample[axis] + 1 - Side) / InBox.Size()[axis], 2); };
  return static_cast<float>(
    Contains(InBox, sample) ? 1 - (square(0) + square(1) + square(2)) / 6 : 0.25);
}

/// 1 on a mark, two thirds next to one, and a third within three samples.
void AddHalos(const Mask& marked, Channel channel, Inputs& inputs)
{
  for (const auto& [reach, thirds] : { std::pair(3, 1.0F), { 1, 2.0F }, { 0, 3.0F } })
  {
    const Index3 margins = { reach, reach, reach };
    const std::int8_t value = ToInput(thirds / 3);
    ForVoxels(InBox,
      [&](const Index3& at)
      {
        if (marked[OffsetIn(Samples, at)] != 0)
        {
          ForVoxels(Grown({ at, at }, margins, Samples),
            [&](const Index3& near) { inputs[OffsetIn(Samples, near)][channel] = value; });
        }
      });
  }
}

int BinOf(const Inputs::value_type& channels)
{
  // One more makes up for an input that was rounded down.
  return std::min((channels[RankedGrey] + FullInput + 1) * Bins / (2 * FullInput), Bins - 1);
}

/// For each bin of ranks, how common it and its neighbours are under the marks, up to 1.
std::array<float, Bins> Likeness(const Mask& marked, const Inputs& inputs)
{
  std::array<float, Bins> counts{};
  for (std::size_t sample = 0; sample < inputs.size(); ++sample)
  {
    for (int bin = 0; marked[sample] != 0 && bin < Bins; ++bin)
    {
      counts[bin] += static_cast<float>(std::max(0, 5 - std::abs(bin - BinOf(inputs[sample]))));
    }
  }
  const float most = std::max(*std::max_element(counts.begin(), counts.end()), 1.0F);
  std::transform(counts.begin(), counts.end(), counts.begin(), [=](float n) { return n / most; });
  return counts;
}

}

void AddSeeds(const std::array<Mask, 2>& sides, Inputs& inputs)
{
  AddHalos(sides[0], BackgroundSeed, inputs);
  AddHalos(sides[1], ObjectSeed, inputs);
  const std::array<float, Bins> background = Likeness(sides[0], inputs);
  const std::array<float, Bins> object = Likeness(sides[1], inputs);
  std::array<std::int8_t, Bins> byBin{};
  std::transform(object.begin(), object.end(), background.begin(), byBin.begin(),
    [](float a, float b) { return ToInput(a - b); });
  for (auto& channels : inputs)
  {
    channels[SeedLikeness] = byBin[BinOf(channels)];
  }
}

std::int8_t ToInput(float value)
{
  return static_cast<std::int8_t>(std::lrint(FullInput * std::clamp(value, -1.0F, 1.0F)));
}

Inputs Features(const CodedImage& image, const Sampling& sampling, const Threads& threads)
{
  Field greys = image.Engine().Average(image.Box(), sampling, Greys(image));
  // What is missing is as dark as air. Whole steps keep rounding errors out of the ranks.
  std::transform(greys.begin(), greys.end(), greys.begin(),
    [](float grey) { return std::isnan(grey) ? 0 : std::rint(8192 * grey); });
  const Region middleRegion = Grown(InBox, { -Quarter, -Quarter, -Quarter }, Samples);
  const std::vector<float> all = Sorted(greys, InBox);
  const std::vector<float> middle = Sorted(greys, middleRegion);
  const float span =
    std::max({ Quantile(all, 0.99) - Quantile(all, 0.01), (all.back() - all.front()) / 8, 1.0F });
  const float width = 2 * (Quantile(middle, 0.75) - Quantile(middle, 0.25)) + 0.02F * span;
  std::array<float, Knots> knots{};
  for (int knot = 0; knot < Knots; ++knot)
  {
    knots[knot] = Quantile(all, (knot + 0.5) / Knots);
  }
  const auto rankOf = [&](float grey)
  {
    const auto [first, end] = std::equal_range(knots.begin(), knots.end(), grey);
    return static_cast<float>((first - knots.begin()) + (end - knots.begin()) - Knots);
  };
  const float middleRank = std::accumulate(
    middle.begin(), middle.end(), 0.0F, [&](float sum, float grey) { return sum + rankOf(grey); });
  // The middle is made the brighter, so that a dark object is no new lesson.
  const float sign = middleRank < 0 ? -1 : 1;

  Inputs inputs(greys.size());
  ForSamples(threads, sampling.Present(),
    [&](const Index3& at)
    {
      const float grey = greys[OffsetIn(Samples, at)];
      auto& channels = inputs[OffsetIn(Samples, at)];
      channels[WideGrey] = ToInput(sign * (grey - Quantile(all, 0.5)) / span);
      channels[RankedGrey] = ToInput(sign * rankOf(grey) / Knots);
      channels[NarrowGrey] = ToInput(sign * std::tanh((grey - Quantile(middle, 0.5)) / width));
      channels[Place] = ToInput(PlaceOf(at));
    });
  return inputs;
}

}
