#include "Segmentation/Energy.h"

#include <cmath>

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

void ForceHints(const std::uint8_t* hints, int count, std::int32_t* terminals)
{
  // Most rows have none, which is quick to see.
  std::uint8_t any = 0;
  for (int x = 0; x < count; ++x)
  {
    any |= hints[x] ^ UnknownHint;
  }
  for (int x = 0; any != 0 && x < count; ++x)
  {
    const std::int32_t forced = hints[x] == static_cast<int>(Hint::Object) ? INT32_MAX : INT32_MIN;
    terminals[x] = hints[x] == UnknownHint ? terminals[x] : forced;
  }
}

}

Likeness::Likeness(const Palette& palette, const CodedBox& box, bool robust)
  : palette_(palette)
{
  // The mean is taken around the points of a lattice, which is enough, and serial, which is exact.
  double sum = 0;
  double pairs = 0;
  ForEvenVoxels(box.size, 32,
    [&](const Index3& voxel)
    {
      const Code* code = box.At(voxel);
      for (int direction = 0; direction < 6; ++direction)
      {
        const int axis = direction / 2;
        const int step = direction % 2 == 0 ? 1 : -1;
        if (voxel[axis] + step >= 0 && voxel[axis] + step < box.size[axis])
        {
          const float square = SquaredDistance(*code, code[step * box.steps[axis]]);
          sum += std::isnan(square) ? 0 : robust ? std::sqrt(square) : square;
          ++pairs;
        }
      }
    });
  constexpr double LargestExponent = 10;
  const double meanSquare = std::max(std::pow(sum / std::max(pairs, 1.0), robust ? 2 : 1), 1e-12);
  scale_ = static_cast<float>(Steps / LargestExponent / (2 * meanSquare));
  for (int i = 0; i <= Steps; ++i)
  {
    table_[i] = static_cast<float>(std::exp(-LargestExponent * i / Steps));
  }
}

void Likeness::Weigh(
  const Code* a, const Code* b, int count, float weight, std::uint16_t* __restrict weighed) const
{
  if (palette_.dimensions == 1)
  {
    // A grey's feature follows from its code. Without the look-up, this loop vectorises.
    const float step = palette_.step;
    const Code missing = palette_.Missing();
    for (int x = 0; x < count; ++x)
    {
      const float distance = static_cast<float>(a[x]) * step - static_cast<float>(b[x]) * step;
      const auto index = static_cast<std::uint16_t>(StepOf(distance * distance));
      weighed[x] = std::max(a[x], b[x]) == missing ? 0 : index;
    }
  }
  else
  {
    for (int x = 0; x < count; ++x)
    {
      weighed[x] = static_cast<std::uint16_t>(StepOf(SquaredDistance(a[x], b[x])));
    }
  }
  for (int x = 0; x < count; ++x)
  {
    weighed[x] = static_cast<std::uint16_t>(weight * table_[weighed[x]]);
  }
}

Energy::Energy(const Palette& palette, const CodedBox& box, const Smoothness& smoothness,
  GridCut& cut, const Threads& threads, const Progress& progress)
  : codeCount_(palette.features.size())
  , box_(box)
  , likeness_(palette, box, smoothness.robust)
  , cut_(cut)
  , threads_(threads)
{
  const double finest = box.FinestStep();
  for (int axis = 0; axis < 3; ++axis)
  {
    // A link stands for a face of a voxel, whose area falls as its axis' spacing grows.
    weights_[axis] =
      UnitsPerNat * smoothness.nats * static_cast<float>(std::min(finest / box.spacing[axis], 1.0));
  }
  const auto links = [&](int axis, int y, int z, std::uint16_t* capacities)
  {
    const Code* row = box_.At(0, y, z);
    if (const int count = GridCut::LinksInRow(box_.size, axis, y, z); count > 0)
    {
      likeness_.Weigh(row, row + box_.steps[axis], count, weights_[axis], capacities);
    }
  };
  cut_.SetLinks(box_.size, links, progress);
}

/// A link to the background past a face is a link to the sink.
void Energy::ChargeFaces(int y, int z, std::int32_t* terminals) const
{
  const Code* row = box_.At(0, y, z);
  const int width = box_.size[0];
  for (int side = 0; side < 2; ++side)
  {
    const auto outwards = [&](int axis)
    { return side == 0 ? -box_.steps[axis] : box_.steps[axis]; };
    const auto face = [&](int axis) { return side == 0 ? 0 : box_.size[axis] - 1; };
    terminals[face(0)] -= box_.open[0][side] ? 0 : Link(0, row + face(0), outwards(0));
    for (int axis = 1; axis < 3; ++axis)
    {
      const bool onFace = (axis == 1 ? y : z) == face(axis) && !box_.open[axis][side];
      for (int x = 0; onFace && x < width; ++x)
      {
        terminals[x] -= Link(axis, row + x, outwards(axis));
      }
    }
  }
}

double Energy::Minimise(const LogRatios& ratios, const PriorRows& prior, const Mask& hints,
  Mask& mask, const Progress& progress)
{
  const auto terminalsOf = [&](int y, int z, std::int32_t* terminals)
  {
    const int width = box_.size[0];
    std::vector<float> places(width + RowPadding);
    if (prior)
    {
      prior(y, z, places.data());
    }
    const Code* row = box_.At(0, y, z);
    for (int x = 0; x < width; ++x)
    {
      const float place = row[x] + 1U == codeCount_ ? 0 : places[x]; // No prior takes NaN in.
      terminals[x] = static_cast<std::int32_t>(UnitsPerNat * (ratios[row[x]] + place));
    }
    ChargeFaces(y, z, terminals);
    if (!hints.empty())
    {
      ForceHints(&hints[OffsetIn(box_.size, 0, y, z)], width, terminals);
    }
  };
  mask.resize(VoxelCount(box_.size));
  return static_cast<double>(cut_.Solve(terminalsOf, mask.data(), progress)) / UnitsPerNat;
}

ClassHistograms Energy::Count(const Mask& mask, ClassHistograms* border) const
{
  const std::size_t codes = codeCount_;
  const Histogram all = CountRows(threads_, box_.size, (border != nullptr ? 4 : 2) * codes,
    [&](int y, int z, std::uint32_t* counts)
    {
      const Code* row = box_.At(0, y, z);
      const std::uint8_t* sides = &mask[OffsetIn(box_.size, 0, y, z)];
      for (int x = 0, width = box_.size[0]; x < width; ++x)
      {
        ++counts[sides[x] * codes + row[x]];
      }
      if (border != nullptr)
      {
        ForBorderVoxels(
          mask, box_.size, y, z, [&](int x) { ++counts[(2 + sides[x]) * codes + row[x]]; });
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
