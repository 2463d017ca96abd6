#include "Segmentation/Prior/Prior.h"

#include <cmath>

namespace voxelcut::prior
{
namespace
{

/// A network that is unsure everywhere would leave next to nothing above even odds.
void RaiseToExpectedVolume(Field& odds)
{
  constexpr float MostNats = 2;
  std::vector<float> inBox;
  double expected = 0;
  ForVoxels(InBox,
    [&](const Index3& at)
    {
      inBox.push_back(odds[OffsetIn(Samples, at)]);
      expected += 1 / (1 + std::exp(-inBox.back()));
    });
  const auto last = std::min(inBox.begin() + static_cast<int>(expected), inBox.end() - 1);
  std::nth_element(inBox.begin(), last, inBox.end(), std::greater<>());
  const float rise = std::clamp(-*last, 0.0F, MostNats);
  std::transform(odds.begin(), odds.end(), odds.begin(), [=](float value) { return value + rise; });
}

}

Prior::Prior(const CodedImage& image, const Sampling& sampling, const Threads& threads,
  const Progress& progress)
  : engine_(image.Engine())
  , threads_(threads)
  , inputs_(Features(image, sampling, threads))
{
  // By their lengths, so that the order in which a file stores them changes nothing.
  const CodedBox& box = image.Box();
  std::stable_sort(axes_.begin(), axes_.end(),
    [&](int a, int b) { return box.size[a] * box.spacing[a] < box.size[b] * box.spacing[b]; });
  Tell(Look(inputs_, progress), inputs_);
}

void Prior::Tell(const Field& answer, Inputs& inputs) const
{
  ForSamples(threads_, InBox,
    [&](const Index3& at)
    {
      const std::size_t sample = OffsetIn(Samples, at);
      inputs[sample][FirstAnswer] = ToInput(std::tanh(answer[sample] / 2));
    });
}

Field Prior::Odds(const Marks& marks, int looks, const Progress& progress) const
{
  Inputs inputs = inputs_;
  AddSeeds(marks.sides, inputs);
  const auto look = [&](double number)
  { return Look(inputs, progress.Part(number / looks, (number + 1) / looks)); };
  Field odds = look(0);
  for (int number = 1; number < looks; ++number)
  {
    Tell(odds, inputs);
    odds = look(number);
  }
  RaiseToExpectedVolume(odds);
  return odds;
}

/// The network says nothing of what lies past the box.
Field Prior::Look(const Inputs& inputs, const Progress& progress) const
{
  const std::vector<int> sums = engine_.Look(inputs, axes_, progress);
  Field odds(sums.size());
  ForVoxels(InBox,
    [&](const Index3& at)
    {
      const std::size_t sample = OffsetIn(Samples, at);
      odds[sample] = static_cast<float>(sums[sample]) * NatsPerOutput / Mirrors;
    });
  return odds;
}

}
