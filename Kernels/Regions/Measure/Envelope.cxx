#include "Regions/Measure/Envelope.h"

#include "Core/Boxes.h"
#include "Regions/Measure/Shape.h"
#include "Regions/Phases.h"

#include <cmath>

namespace voxelcut::regions
{
namespace
{

constexpr std::int32_t Missed = INT32_MAX;
/// Of the specimen's middle extent.
constexpr double UsualRadius = 0.15;
/// Depths count this many to a voxel while the probe rolls.
constexpr std::int64_t Fine = std::int64_t{ 1 } << 24;
constexpr std::int64_t Bottomless = std::int64_t{ 1 } << 58;

/// The least of given[j] + bend * (i - j)^2 for each i, over the j within `reach` of it.
struct Sinking
{
  const std::int64_t* given;
  std::int64_t* least;
  std::int64_t stride; ///< Of the results.
  std::int64_t reach, bend;

  /// The best j never falls as i rises, so each answer halves the search for the others.
  void Solve(std::int64_t first, std::int64_t last, std::int64_t lowest, std::int64_t highest) const
  {
    if (first > last)
    {
      return;
    }
    const std::int64_t i = (first + last) / 2;
    std::int64_t best = 0;
    std::int64_t depth = INT64_MAX;
    for (std::int64_t j = std::max(lowest, i - reach); j <= std::min(highest, i + reach); ++j)
    {
      const std::int64_t here = given[j] + bend * (i - j) * (i - j);
      best = here < depth ? j : best;
      depth = std::min(depth, here);
    }
    least[i * stride] = depth;
    Solve(first, i - 1, lowest, best);
    Solve(i + 1, last, best, highest);
  }
};

using Pair = std::array<std::int64_t, 2>;

/// The probe is a paraboloid over an octagon, and so the sum of parabolas along four directions.
struct Direction
{
  Pair step;
  std::int64_t reach, bend;
};

/// `pixel` and `depth` are the sides of a voxel, across the probe and along it.
std::vector<Direction> DirectionsOf(
  const Pair& reaches, const std::array<double, 2>& pixel, double depth, double radius)
{
  const auto stepsIn = [&](std::size_t i)
  { return std::llround(std::clamp(pixel[1 - i] / pixel[i], 1.0, 1e6)); };
  const Pair slant = { stepsIn(0), stepsIn(1) };
  // A regular octagon's corners are cut back by 0.586 of its radius.
  const std::int64_t slants = std::min(
    (293 * reaches[0] / slant[0] + 400) / 1000, (293 * reaches[1] / slant[1] + 400) / 1000);
  std::vector<Direction> directions;
  const auto add = [&](const Pair& step, std::int64_t reach)
  {
    const double length =
      std::hypot(static_cast<double>(step[0]) * pixel[0], static_cast<double>(step[1]) * pixel[1]);
    const double bend = length / (slants > 0 ? radius : 2 * radius) * length / depth;
    directions.push_back(
      { step, reach, reach == 0 ? 0 : std::llround(Fine * std::min(bend, 64.0)) });
  };
  add({ 1, 0 }, reaches[0] - 2 * slants * slant[0]);
  add({ 0, 1 }, reaches[1] - 2 * slants * slant[1]);
  add(slant, slants);
  add({ -slant[0], slant[1] }, slants);
  return directions;
}

void Sink(std::vector<std::int64_t>& map, const Pair& lengths, const Direction& direction)
{
  const Pair step = direction.step;
  const auto isInside = [&](std::int64_t x, std::int64_t y)
  { return x >= 0 && x < lengths[0] && y >= 0 && y < lengths[1]; };
  Threads().ForRanges(direction.reach > 0 ? map.size() : 0, 256,
    [&](std::size_t begin, std::size_t end)
    {
      std::vector<std::int64_t> given;
      for (auto first = static_cast<std::int64_t>(begin); first < static_cast<std::int64_t>(end);
           ++first)
      {
        Pair at = { first % lengths[0], first / lengths[0] };
        if (isInside(at[0] - step[0], at[1] - step[1]))
        {
          continue;
        }
        for (given.clear(); isInside(at[0], at[1]); at = { at[0] + step[0], at[1] + step[1] })
        {
          given.push_back(map[at[1] * lengths[0] + at[0]]);
        }
        const auto last = static_cast<std::int64_t>(given.size()) - 1;
        Sinking{ given.data(), &map[first], step[1] * lengths[0] + step[0], direction.reach,
          direction.bend }
          .Solve(0, last, 0, last);
      }
    });
}

/// Whether the probe gets to the surface, but for its steps and its roughness, which are no pores.
bool Touches(std::int32_t depth, std::int64_t swept)
{
  return swept > 0 && 2 * (depth * Fine - std::min(swept, Missed * Fine)) <= 3 * Fine;
}

/// A row or a column of a side, in one of its two directions.
struct Profile
{
  const std::int32_t* depths;
  std::int64_t* swept;
  std::int64_t depthStep, sweptStep, length;

  /// A pore begins at a rim, where the surface falls away. The foot of a step has none, so an even
  /// stretch of twice `half` lines is followed on from where the probe leaves it.
  void FollowIntoCorners(std::int64_t half) const
  {
    for (std::int64_t at = 0, touched = 0; at < length; ++at)
    {
      const bool touches = Depth(at) != Missed && IsTouched(at);
      if (!touches && touched >= 2 * half)
      {
        at = Follow(at, half);
      }
      touched = touches ? touched + 1 : 0;
    }
  }

  std::int32_t Depth(std::int64_t at) const { return depths[at * depthStep]; }
  bool IsTouched(std::int64_t at) const { return Touches(Depth(at), swept[at * sweptStep]); }

  /// Returns the line at which it stops.
  std::int64_t Follow(std::int64_t at, std::int64_t half) const
  {
    std::int64_t near = 0;
    std::int64_t far = 0;
    for (std::int64_t back = 1; back <= half; ++back)
    {
      near += Depth(at - back);
      far += Depth(at - half - back);
    }
    const auto count = static_cast<double>(half);
    const double slope = static_cast<double>(near - far) / count / count;
    double level = static_cast<double>(near) / count + slope * (count + 1) / 2;
    for (; at < length && !IsTouched(at) && Depth(at) <= level + 1.5; ++at)
    {
      swept[at * sweptStep] = Depth(at) * Fine;
      level = std::min(level, Depth(at) + 1.0) + slope;
    }
    return at;
  }
};

}

Envelope::Envelope(const Index3& size)
  : size_(size)
  , bounds_(Nothing)
{
  for (std::size_t side = 0; side < 6; ++side)
  {
    sides_[side].assign(VoxelCount(size) / size[side / 2], Missed);
  }
}

std::size_t Envelope::BytesFor(const Index3& size)
{
  const std::size_t count = VoxelCount(size);
  return 8 * (count / size[0] + count / size[1] + count / size[2]) +
    14 * (count / *std::min_element(size.begin(), size.end()));
}

void Envelope::CountNeighbours(const PhaseSlab& slab, int y, int z, std::uint8_t* counts) const
{
  const std::ptrdiff_t width = size_[0];
  const std::ptrdiff_t slice = width * size_[1];
  const std::uint8_t* row = slab.phases + OffsetIn(size_, 0, y, z - slab.first);
  const auto add = [=](std::ptrdiff_t step, std::ptrdiff_t from, std::ptrdiff_t to)
  {
    for (std::ptrdiff_t x = from; x < to; ++x)
    {
      counts[x] += row[x + step] >= Solid ? 1 : 0;
    }
  };
  std::fill_n(counts, width, 0);
  add(-1, 1, width);
  add(1, 0, width - 1);
  add(-width, 0, y > 0 ? width : 0);
  add(width, 0, y + 1 < size_[1] ? width : 0);
  add(-slice, 0, z > 0 ? width : 0);
  add(slice, 0, z + 1 < size_[2] ? width : 0);
}

void Envelope::Include(const PhaseSlab& slab)
{
  const Threads threads;
  const int width = size_[0];
  const Index3 size = { width, size_[1], slab.last + 1 - slab.first };
  // Specks of noise in the air must not stop the probe.
  Mask firm(VoxelCount(size));
  ForRows(threads, size,
    [&](int y, int z)
    {
      std::uint8_t* row = &firm[OffsetIn(size, 0, y, z)];
      CountNeighbours(slab, y, slab.first + z, row);
      std::transform(row, row + width, slab.phases + OffsetIn(size, 0, y, z), row,
        [](std::uint8_t count, std::uint8_t phase) { return count >= 2 && phase >= Solid; });
      if (const void* found = std::memchr(row, 1, width))
      {
        const std::size_t line = OffsetIn({ 1, size_[1], 0 }, 0, y, slab.first + z);
        sides_[0][line] = static_cast<int>(static_cast<const std::uint8_t*>(found) - row);
        sides_[1][line] = static_cast<int>(
          row + width - 1 - static_cast<const std::uint8_t*>(memrchr(row, 1, width)));
      }
    });
  // A line is first hit where the row before it in this slab has no solid, which is seldom.
  const auto hit = [&](std::size_t side, std::size_t line, int y, int z, const Index3& before)
  {
    const std::uint8_t* row = &firm[OffsetIn(size, 0, y, z)];
    const std::uint8_t* shield =
      Contains(AllOf(size), before) ? &firm[OffsetIn(size, before)] : nullptr;
    const int at = side < 4 ? y : slab.first + z;
    const std::int32_t depth = side % 2 == 0 ? at : size_[side / 2] - 1 - at;
    std::int32_t* depths = &sides_[side][line * width];
    for (int x = 0; x < width; x += 8)
    {
      std::uint64_t words[2] = {};
      const auto load = [&](std::uint64_t* word, const std::uint8_t* from)
      { x + 8 <= width ? std::memcpy(word, from + x, 8) : std::memcpy(word, from + x, width - x); };
      load(words, row);
      shield != nullptr ? load(words + 1, shield) : void();
      for (std::uint64_t fresh = words[0] & ~words[1]; fresh != 0; fresh &= fresh - 1)
      {
        std::int32_t& least = depths[x + LowestBit(fresh) / 8];
        least = std::min(least, depth);
      }
    }
  };
  threads.ForEach(2 * static_cast<std::size_t>(size[2]), 1,
    [&](std::size_t task)
    {
      for (int y = 0, z = static_cast<int>(task / 2); y < size[1]; ++y)
      {
        hit(2 + task % 2, slab.first + z, y, z, { 0, task % 2 == 0 ? y - 1 : y + 1, z });
      }
    });
  threads.ForEach(size[1], 1,
    [&](std::size_t line)
    {
      for (int z = 0, y = static_cast<int>(line); z < size[2]; ++z)
      {
        hit(4, line, y, z, { 0, y, z - 1 });
        hit(5, line, y, z, { 0, y, z + 1 });
      }
    });
}

double Envelope::Close(const Geometry& geometry, double radius)
{
  const std::array<double, 3> steps = VoxelSteps(geometry);
  if (*std::min_element(sides_[0].begin(), sides_[0].end()) == Missed)
  {
    return radius;
  }
  std::array<double, 3> extents{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto least = [&](const Depths& side)
    { return *std::min_element(side.begin(), side.end()); };
    bounds_.first[axis] = least(sides_[2 * axis]);
    bounds_.last[axis] = size_[axis] - 1 - least(sides_[2 * axis + 1]);
    extents[axis] = bounds_.Size()[axis] * steps[axis];
  }
  std::sort(extents.begin(), extents.end());
  radius = radius > 0 ? radius : UsualRadius * extents[1];
  for (std::size_t side = 0; side < 6; ++side)
  {
    Roll(side, steps, radius);
  }
  return radius;
}

void Envelope::Roll(std::size_t side, const std::array<double, 3>& steps, double radius)
{
  const Threads threads;
  const std::array<std::size_t, 2> axes = OtherAxes(side / 2);
  Pair reaches{};
  Pair lengths{};
  for (std::size_t i = 0; i < 2; ++i)
  {
    const int extent = bounds_.Size()[axes[i]];
    reaches[i] = static_cast<std::int64_t>(std::min(radius / steps[axes[i]], 0.5 * extent));
    lengths[i] = extent + 2 * reaches[i];
  }
  std::vector<std::int64_t> map(lengths[0] * lengths[1], Bottomless);
  const auto forLines = [&](const auto& visit)
  {
    threads.ForEach(bounds_.Size()[axes[1]], 16,
      [&](std::size_t row)
      {
        std::int32_t* depths = &sides_[side][(bounds_.first[axes[1]] + row) * size_[axes[0]]];
        std::int64_t* fine = &map[(row + reaches[1]) * lengths[0] + reaches[0]];
        for (int at = bounds_.first[axes[0]]; at <= bounds_.last[axes[0]]; ++at)
        {
          visit(depths[at], *fine++);
        }
      });
  };
  // Where the scan cuts the specimen, it goes on, so the probe cannot dip into the pores there.
  forLines(
    [](std::int32_t depth, std::int64_t& fine) {
      fine = depth == Missed ? Bottomless : depth == 0 ? -Bottomless : depth * Fine;
    });
  // First how deep the tip gets, and then, with the sign turned, what the probe sweeps.
  for (int pass = 0; pass < 2; ++pass)
  {
    for (const Direction& direction :
      DirectionsOf(reaches, { steps[axes[0]], steps[axes[1]] }, steps[side / 2], radius))
    {
      Sink(map, lengths, direction);
    }
    std::transform(map.begin(), map.end(), map.begin(), std::negate());
  }
  const Pair depthSteps = { 1, size_[axes[0]] };
  const Pair sweptSteps = { 1, lengths[0] };
  const std::int32_t* firstDepth =
    &sides_[side][bounds_.first[axes[1]] * depthSteps[1] + bounds_.first[axes[0]]];
  std::int64_t* firstSwept = &map[reaches[1] * lengths[0] + reaches[0]];
  for (std::size_t i = 0; i < 2; ++i)
  {
    const std::int64_t length = bounds_.Size()[axes[i]];
    const std::int64_t half = std::max<std::int64_t>(3, reaches[i] / 6);
    threads.ForEach(bounds_.Size()[axes[1 - i]], 16,
      [&](std::size_t line)
      {
        const Profile forth = { firstDepth + line * depthSteps[1 - i],
          firstSwept + line * sweptSteps[1 - i], depthSteps[i], sweptSteps[i], length };
        const Profile back = { forth.depths + (length - 1) * depthSteps[i],
          forth.swept + (length - 1) * sweptSteps[i], -depthSteps[i], -sweptSteps[i], length };
        forth.FollowIntoCorners(half);
        back.FollowIntoCorners(half);
      });
  }
  const auto isBesideShaft = [&](const std::int64_t& fine)
  {
    const std::array<std::int64_t, 4> beside = { -lengths[0], -1, 1, lengths[0] };
    return std::any_of(beside.begin(), beside.end(),
      [&](std::int64_t step)
      {
        const auto at = static_cast<std::size_t>(&fine - map.data() + step);
        return at < map.size() && map[at] > Bottomless / 2;
      });
  };
  // The film that the probe's flat sides leave on the round wall of a bore is no pore.
  forLines(
    [&](std::int32_t& depth, const std::int64_t& fine)
    {
      if (!Touches(depth, fine) && !(depth == Missed && isBesideShaft(fine)))
      {
        const std::int64_t swept = std::clamp<std::int64_t>(fine, 0, Missed * Fine);
        depth = static_cast<std::int32_t>((swept + Fine / 2) / Fine);
      }
    });
}

void Envelope::Carve(const PhaseSlab& slab) const
{
  const int width = size_[0];
  const std::size_t height = size_[1];
  const std::size_t rows = height * (slab.last + 1 - slab.first);
  Mask carved(rows * width);
  const Threads threads;
  threads.ForEach(rows, 1 + 16384 / width,
    [&](std::size_t number)
    {
      const auto y = static_cast<int>(number % height);
      const int z = slab.first + static_cast<int>(number / height);
      const std::uint8_t* row = slab.phases + number * width;
      std::uint8_t* target = &carved[number * width];
      const auto along = [&](std::size_t side, std::size_t line)
      { return &sides_[side][line * width]; };
      const std::int32_t* depths[4] = { along(2, z), along(3, z), along(4, y), along(5, y) };
      const std::int32_t before = sides_[0][z * height + y];
      const std::int32_t after = sides_[1][z * height + y];
      const std::int32_t ends[2] = { size_[1] - 1 - y, size_[2] - 1 - z };
      CountNeighbours(slab, y, z, target);
      for (int x = 0, count = width; x < count; ++x)
      {
        const std::int32_t outside = (x - before) | (count - 1 - x - after) | (y - depths[0][x]) |
          (ends[0] - depths[1][x]) | (z - depths[2][x]) | (ends[1] - depths[3][x]);
        // Solid stays wherever it is, unless it is a lone voxel.
        const int goes =
          (row[x] == Pore ? 1 : 0) | ((row[x] >= Solid ? 1 : 0) & (target[x] == 0 ? 1 : 0));
        target[x] = (goes & (outside < 0 ? 1 : 0)) != 0 ? Air : row[x];
      }
    });
  threads.PackSamples({ carved.data(), ScalarType::UInt8 }, 0, carved.size(), slab.phases);
}

}
