#include "Segmentation/Energy.h"

#include <cmath>
#include <numeric>

namespace voxelcut
{
namespace
{

/// Calls visit(x) for the voxels of a row that have a neighbour on the other side.
template <class Visit>
void ForBorderVoxels(const Mask& mask, const Index3& size, int y, int z, const Visit& visit)
{
  const auto rowAt = [&](int j, int k) {
    return &mask[OffsetIn(size, 0, std::clamp(j, 0, size[1] - 1), std::clamp(k, 0, size[2] - 1))];
  };
  const std::uint8_t* row = rowAt(y, z);
  const std::uint8_t* around[] = { rowAt(y - 1, z), rowAt(y + 1, z), rowAt(y, z - 1),
    rowAt(y, z + 1) };
  const int last = size[0] - 1;
  // A word holds the sides of one voxel, or of eight.
  const auto visitWord = [&](auto zero, int x)
  {
    const auto load = [](const std::uint8_t* first)
    {
      decltype(zero) word = 0;
      std::memcpy(&word, first, sizeof(word));
      return std::uint64_t{ word };
    };
    const std::uint64_t own = load(row + x);
    std::uint64_t differs =
      (own ^ load(row + std::max(x - 1, 0))) | (own ^ load(row + std::min(x + 1, last)));
    for (const std::uint8_t* other : around)
    {
      differs |= own ^ load(other + x);
    }
    for (; differs != 0; differs &= differs - 1)
    {
      visit(x + LowestBit(differs) / 8);
    }
    return static_cast<int>(sizeof(zero));
  };
  for (int x = 0; x <= last;)
  {
    x += x > 0 && x + 8 <= last ? visitWord(std::uint64_t{}, x) : visitWord(std::uint8_t{}, x);
  }
}

/// Over the pairs around the points of a lattice, which is enough.
double MeanSquare(const Links& links, bool robust, const Threads& threads)
{
  constexpr int PerAxis = 32;
  const CodedBox& box = links.box;
  // By plane, so that the order of the sums is fixed.
  std::array<double, PerAxis> sums{};
  std::array<double, PerAxis> pairs{};
  ForEvenPlanes(threads, box.size, PerAxis,
    [&](std::size_t plane, const auto& forVoxels)
    {
      double sum = 0;
      int count = 0;
      forVoxels(
        [&](const Index3& voxel)
        {
          const Code* code = box.At(voxel);
          for (int direction = 0; direction < 6; ++direction)
          {
            const int axis = direction / 2;
            const int step = direction % 2 == 0 ? 1 : -1;
            if (voxel[axis] + step >= 0 && voxel[axis] + step < box.size[axis])
            {
              const float square = links.SquaredDistance(*code, code[step * box.steps[axis]]);
              sum += std::isnan(square) ? 0 : robust ? std::sqrt(square) : square;
              ++count;
            }
          }
        });
      sums[plane] = sum;
      pairs[plane] = count;
    });
  const double mean = std::accumulate(sums.begin(), sums.end(), 0.0) /
    std::max(std::accumulate(pairs.begin(), pairs.end(), 0.0), 1.0);
  return std::max(std::pow(mean, robust ? 2 : 1), 1e-12);
}

}

Energy::Energy(const Palette& palette, const CodedBox& box, const Smoothness& smoothness,
  BoxEngine& engine, const Threads& threads, const Progress& progress)
  : links_{ box, palette.features.data(), palette.Missing(),
    palette.dimensions == 1 ? palette.step : 0, 0, likeness_.data(), {} }
  , engine_(engine)
  , threads_(threads)
{
  constexpr double LargestExponent = 10;
  links_.scale = static_cast<float>(
    Links::Steps / LargestExponent / (2 * MeanSquare(links_, smoothness.robust, threads)));
  for (int i = 0; i <= Links::Steps; ++i)
  {
    likeness_[i] = static_cast<float>(std::exp(-LargestExponent * i / Links::Steps));
  }
  const double finest = box.FinestStep();
  for (int axis = 0; axis < 3; ++axis)
  {
    // A link stands for a face of a voxel, whose area falls as its axis' spacing grows.
    links_.weights[axis] =
      UnitsPerNat * smoothness.nats * static_cast<float>(std::min(finest / box.spacing[axis], 1.0));
  }
  engine_.SetLinks(links_, progress);
}

double Energy::Minimise(
  Terminals terminals, const Mask& hints, Mask& mask, const Progress& progress)
{
  terminals.hints = hints.empty() ? nullptr : hints.data();
  mask.resize(VoxelCount(links_.box.size));
  return static_cast<double>(engine_.Solve(terminals, mask.data(), progress)) / UnitsPerNat;
}

ClassHistograms Energy::Count(const Mask& mask, ClassHistograms* border) const
{
  const std::size_t codes = links_.missing + 1U;
  const CodedBox& box = links_.box;
  const Histogram all = CountRows(threads_, box.size, (border != nullptr ? 4 : 2) * codes,
    [&](int y, int z, std::uint32_t* counts)
    {
      const Code* row = box.At(0, y, z);
      const std::uint8_t* sides = &mask[OffsetIn(box.size, 0, y, z)];
      for (int x = 0, width = box.size[0]; x < width; ++x)
      {
        ++counts[sides[x] * codes + row[x]];
      }
      if (border != nullptr)
      {
        ForBorderVoxels(
          mask, box.size, y, z, [&](int x) { ++counts[(2 + sides[x]) * codes + row[x]]; });
      }
    });
  const auto classesFrom = [&](int first)
  {
    ClassHistograms classes;
    const double* background = &all[first * codes];
    classes.background.assign(background, background + codes);
    classes.object.assign(background + codes, background + 2 * codes);
    return classes;
  };
  if (border != nullptr)
  {
    *border = classesFrom(2);
  }
  return classesFrom(0);
}

}
