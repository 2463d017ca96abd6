#include "Phantom/ConcretePhantom.h"

#include "Core/Grid.h"

#include <cmath>
#include <vector>

namespace voxelcut
{
namespace
{

constexpr float CylinderRadius = 0.47F; // Of the narrower side.

/// The SplitMix64 step: every input bit affects every output bit.
std::uint64_t Mix(std::uint64_t state, std::uint64_t value)
{
  std::uint64_t bits = state + (value + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

float Uniform(std::uint64_t hash, int draw, float low, float high)
{
  return low + (high - low) * static_cast<float>(Mix(hash, draw) >> 40) * 0x1p-24F;
}

/// The share of a voxel that lies within a surface, from how deep its centre is.
float Coverage(float depth)
{
  return std::clamp(depth + 0.5F, 0.0F, 1.0F);
}

/// One ellipsoid in each cell of a lattice, which spreads them evenly. The rows and layers of cells
/// are staggered, so that the lattice does not show.
struct Inclusions
{
  std::uint64_t stream;
  int cell;
  float minRadius;
  float maxRadius;
  bool round;
  float grey;

  void Paint(std::uint64_t seed, int firstX, int y, int z, std::vector<float>& row) const
  {
    const std::uint64_t layerHash = Mix(Mix(seed, stream), z / cell);
    const int staggeredY = y + static_cast<int>(layerHash % cell);
    const std::uint64_t rowHash = Mix(layerHash, staggeredY / cell);
    const int start = firstX + static_cast<int>(rowHash % cell);
    const int end = start + static_cast<int>(row.size());
    for (int column = start / cell; column * cell < end; ++column)
    {
      const std::uint64_t hash = Mix(rowHash, column);
      std::array<float, 3> radii{};
      std::array<float, 3> centre{};
      for (int axis = 0; axis < 3; ++axis)
      {
        radii[axis] = Uniform(hash, round ? 0 : axis, minRadius, maxRadius);
        centre[axis] =
          Uniform(hash, 3 + axis, radii[axis], static_cast<float>(cell - 1) - radii[axis]);
      }
      const auto scaled = [&](int axis, int index)
      { return (static_cast<float>(index % cell) - centre[axis]) / radii[axis]; };
      const float offRow =
        scaled(1, staggeredY) * scaled(1, staggeredY) + scaled(2, z) * scaled(2, z);
      const float thinnest = std::min({ radii[0], radii[1], radii[2] });
      if (Coverage((1 - std::sqrt(offRow)) * thinnest) == 0)
      {
        continue;
      }
      for (int x = std::max(start, column * cell); x < std::min(end, (column + 1) * cell); ++x)
      {
        const float distance = std::sqrt(offRow + scaled(0, x) * scaled(0, x));
        float& value = row[x - start];
        value += Coverage((1 - distance) * thinnest) * (grey - value);
      }
    }
  }
};

constexpr Inclusions Stones = { 1, 44, 13, 21, false, ConcretePhantom::Aggregate };
// These radii fill 2% of a cell on average.
constexpr Inclusions Pores = { 2, 32, 3, 7.25F, true, ConcretePhantom::Air };

/// The normal distribution's quantiles, so that 16 random bits make one draw.
const std::vector<float>& NormalQuantiles()
{
  static const std::vector<float> quantiles = []
  {
    constexpr int Count = 1 << 16;
    std::vector<float> table;
    for (int step = -5 * 1024; table.size() < Count; ++step)
    {
      const double below = 0.5 * std::erfc(-(step + 0.5) / 1024 / std::sqrt(2.0));
      table.resize(std::lround(below * Count), static_cast<float>(step) / 1024);
    }
    return table;
  }();
  return quantiles;
}

void FillRow(const ConcretePhantom& phantom, int firstX, int y, int z, std::vector<float>& row,
  std::uint16_t* samples)
{
  std::fill(row.begin(), row.end(), float{ ConcretePhantom::Paste });
  Stones.Paint(phantom.seed, firstX, y, z, row);
  Pores.Paint(phantom.seed, firstX, y, z, row);

  const auto& size = phantom.size;
  const float radius = CylinderRadius * static_cast<float>(std::min(size[0], size[1]));
  const float dy = 0.5F * static_cast<float>(2 * y + 1 - size[1]);
  const int width = static_cast<int>(row.size());
  for (int i = 0; i < width; ++i)
  {
    const float dx = 0.5F * static_cast<float>(2 * (firstX + i) + 1 - size[0]);
    const float solid = Coverage(radius - std::sqrt(dx * dx + dy * dy));
    row[i] = ConcretePhantom::Air + solid * (row[i] - ConcretePhantom::Air);
  }

  const float* quantiles = NormalQuantiles().data();
  const auto noise = static_cast<float>(phantom.noise);
  const std::uint64_t rowHash = Mix(Mix(Mix(phantom.seed, 0), z), y);
  for (int i = 0; i < width; ++i)
  {
    const float value = row[i] + noise * quantiles[Mix(rowHash, firstX + i) >> 48];
    samples[i] = static_cast<std::uint16_t>(std::clamp(value + 0.5F, 0.0F, 65535.0F));
  }
}

}

void ConcretePhantom::Check() const
{
  constexpr int MaxSide = 1 << 20;
  if (std::any_of(size.begin(), size.end(), [](int side) { return side < 1 || side > MaxSide; }))
  {
    throw InvalidInput(Message(
      "The phantom's dimensions are ", SizeText(size), ". Give each from 1 to ", MaxSide, "."));
  }
  if (!(noise >= 0 && noise <= 65535))
  {
    throw InvalidInput(Message("The phantom's noise is ", noise, ". Give 0 to 65535."));
  }
}

void ConcretePhantom::Fill(const std::array<int, 6>& extent, const Destination& destination,
  const Threads& threads, const Progress& progress) const
{
  Check();
  const auto length = [&](std::size_t axis)
  { return static_cast<std::size_t>(std::max(0, extent[2 * axis + 1] - extent[2 * axis] + 1)); };
  const std::size_t width = length(0);
  auto* samples = static_cast<std::uint16_t*>(destination.values);
  threads.ForRanges(
    length(1) * length(2), 1 + 8192 / (width + 1),
    [&](std::size_t begin, std::size_t end)
    {
      std::vector<float> row(width);
      for (std::size_t i = begin; i < end; ++i)
      {
        FillRow(*this, extent[0], extent[2] + static_cast<int>(i % length(1)),
          extent[4] + static_cast<int>(i / length(1)), row, samples + i * width);
      }
      destination.Report(samples + begin * width, (end - begin) * width);
    },
    progress);
}

}
