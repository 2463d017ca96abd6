#include "LabelSurfaces/Palette.h"

#include <cmath>
#include <set>

namespace voxelcut
{

/// Multiples of three irrational numbers fill the hues, saturations and brightnesses evenly.
Colour ColourOfLabel(std::uint64_t number)
{
  const auto share = [=](std::uint64_t step)
  { return static_cast<double>((number * step) >> 32) * 0x1p-32; };
  const double hue = 6 * share(0x9E3779B97F4A7C15U) + 2.4;
  const double saturation = 0.3 + 0.4 * share(0x6A09E667F3BCC909U);
  const double brightness = 255 - 70 * share(0xBB67AE8584CAA73BU);
  const auto channel = [=](double start)
  {
    const double turn = std::fmod(start + hue, 6);
    const double lack = std::clamp(std::min(turn, 4 - turn), 0.0, 1.0);
    return static_cast<std::uint8_t>(brightness * (1 - saturation * lack));
  };
  return { channel(5), channel(3), channel(1) };
}

std::vector<Label> DescribeLabels(const labels::Runs& runs, const LabelTable& table)
{
  std::set<Colour> taken;
  for (const auto& [value, entry] : table)
  {
    taken.insert(entry.colour.value_or(Colour()));
  }
  std::vector<Label> described;
  for (std::size_t i = 1; i < runs.values.size(); ++i)
  {
    const std::int64_t value = runs.values[i];
    const auto found = table.find(value);
    LabelEntry entry = found != table.end() ? found->second : LabelEntry();
    Colour colour = ColourOfLabel(value);
    // There are only so many colours.
    for (std::uint64_t tries = 1; !entry.colour && !taken.insert(colour).second && tries < 8;
         ++tries)
    {
      colour = ColourOfLabel(value + tries * 1000003);
    }
    described.push_back({ value, entry.name.empty() ? Message("Label ", value) : entry.name,
      entry.colour.value_or(colour), runs.voxels[i] });
  }
  return described;
}

std::vector<Label> DescribeLabels(const Mesh& mesh, const LabelTable& table)
{
  std::set<std::int64_t> values;
  for (std::size_t i = 0; i < mesh.counts.triangles; ++i)
  {
    const auto [behind, inFront] = mesh.SidesOf(i);
    if (behind == inFront)
    {
      throw InvalidInput(Message("Triangle ", i, " has the label ", behind,
        " on both sides. Correct BoundaryLabels, or remove that array."));
    }
    values.insert({ behind, inFront });
  }
  values.erase(0);
  labels::Runs runs;
  runs.values = { 0 };
  runs.values.insert(runs.values.end(), values.begin(), values.end());
  runs.voxels.resize(runs.values.size());
  return DescribeLabels(runs, table);
}

}
