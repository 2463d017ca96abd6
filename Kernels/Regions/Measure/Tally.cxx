#include "Regions/Measure/Tally.h"

#include "Core/JobScope.h"

#include <cmath>
#include <numeric>

namespace voxelcut::regions
{

void Moments::Include(const Moments& other)
{
  grey += other.grey;
  voxels += other.voxels;
  area += other.area;
  std::transform(sums.begin(), sums.end(), other.sums.begin(), sums.begin(), std::plus());
  std::transform(
    products.begin(), products.end(), other.products.begin(), products.begin(), std::plus());
  touchesBorder = touchesBorder || other.touchesBorder;
  hasGrey = hasGrey && other.hasGrey;
}

Tally::Tally(const Index3& size, std::uint8_t measured, bool byLabel, double greyScale)
  : measured_(measured)
  , byLabel_(byLabel)
  , greyScale_(greyScale)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    // Along x they hold the change from the layer before, until the end.
    pores[axis].assign(size[axis] + (axis == 0 ? 1 : 0), 0);
  }
  specimen = pores;
}

std::size_t Tally::Bytes() const
{
  return parts.size() * (sizeof(Part) + 8) + objects.size() * (sizeof(Moments) + 8);
}

std::uint32_t Tally::ObjectOf(const RunSlab& slab, std::uint32_t run) const
{
  return byLabel_ ? slab.runs.changes[run].label - Solid : parts[partOfRun_[run]].object;
}

std::uint32_t Tally::NewPart(std::uint32_t phase)
{
  if (parts.size() == UINT32_MAX)
  {
    throw InvalidInput("The scan has over 2^32 pores and particles. Filter out its noise first.");
  }
  Part& part = parts.emplace_back();
  part.isPore = phase == Pore;
  if (IsMeasured(phase) && !byLabel_)
  {
    part.object = static_cast<std::uint32_t>(objects.size());
    objects.emplace_back();
  }
  return firstPart.emplace_back(static_cast<std::uint32_t>(firstPart.size()));
}

void Tally::Count(const Run& run)
{
  const auto [x, y, z] = run.first;
  parts[partOfRun_[run.number]].voxels += run.end - x;
  for (Layers* layers : { &specimen, run.phase == Pore ? &pores : nullptr })
  {
    if (layers != nullptr)
    {
      ++(*layers)[0][x];
      --(*layers)[0][run.end];
      (*layers)[1][y] += run.end - x;
      (*layers)[2][z] += run.end - x;
    }
  }
}

void Tally::Expose(const Run& run, std::uint32_t exposure)
{
  Part& part = parts[partOfRun_[run.number]];
  part.isExposed = true;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if ((exposure >> 2 * axis & 1) != 0)
    {
      part.entry[axis] = std::min(part.entry[axis], run.first[axis]);
    }
    if ((exposure >> 2 * axis & 2) != 0)
    {
      part.exit[axis] = std::max(part.exit[axis], axis == 0 ? run.end - 1 : run.first[axis]);
    }
  }
}

void Tally::Measure(const Run& run, std::uint64_t area, double grey, Moments& moments) const
{
  const std::uint64_t x = run.first[0];
  const std::uint64_t y = run.first[1];
  const std::uint64_t z = run.first[2];
  const std::uint64_t count = run.end - x;
  const std::uint64_t steps = count * (count - 1) / 2;
  const std::uint64_t xs = count * x + steps;
  const bool hasGrey = std::abs(grey * greyScale_) < 0x1p90;
  moments.Include({ hasGrey ? static_cast<__int128_t>(grey * greyScale_) : 0, count, area,
    { xs, count * y, count * z },
    { x * (xs + steps) + steps * (2 * count - 1) / 3, count * y * y, count * z * z, xs * y,
      count * y * z, xs * z },
    false, hasGrey });
}

void Tally::Add(const RunSlab& slab, const JoinedRuns& joined, const RunCoder& coder)
{
  const labels::RunView& runs = slab.runs;
  const std::vector<std::uint32_t> carried(
    partOfRun_.begin() + static_cast<std::ptrdiff_t>(lastSliceStart_), partOfRun_.end());
  partOfRun_.resize(slab.count);
  objects.resize(byLabel_ ? coder.LabelValues().size() : objects.size());
  const std::size_t rows = VoxelCount({ 1, runs.size.y, runs.size.z });
  for (std::size_t row = 0; row < rows; ++row)
  {
    JobScope::PulseAt(row, 4096);
    const auto y = static_cast<int>(row % runs.size.y);
    const int z = slab.firstSlice + static_cast<int>(row / runs.size.y);
    for (std::uint32_t i = runs.rowStarts[row]; i + 1 < runs.rowStarts[row + 1]; ++i)
    {
      const Run run = { i, runs.changes[i].label, { runs.changes[i].x, y, z },
        runs.changes[i + 1].x };
      if (run.phase == Cut || run.phase == Air)
      {
        continue;
      }
      const std::uint32_t root = joined.roots.Data()[i];
      if (i < carried.size())
      {
        partOfRun_[i] = carried[i];
        UnionFind(firstPart.data()).Join(carried[i], carried[root]);
      }
      else
      {
        partOfRun_[i] = root == i ? NewPart(run.phase) : partOfRun_[root];
        Count(run);
      }
      const std::uint32_t exposure = joined.exposures.Data()[i];
      if (exposure != 0)
      {
        Expose(run, exposure);
      }
      if (IsMeasured(run.phase))
      {
        Moments& moments = objects[ObjectOf(slab, i)];
        moments.touchesBorder = moments.touchesBorder || exposure != 0;
        i < carried.size() ? void()
                           : Measure(run, joined.areas.Data()[i], coder.GreySums()[i], moments);
      }
    }
  }
  lastSliceStart_ = runs.rowStarts[rows - runs.size.y];
  for (std::size_t i = 0; i < joined.sumCount; ++i)
  {
    surface += joined.sums.Data()[i].area;
    euler += joined.sums.Data()[i].euler;
  }
}

void Tally::Finish()
{
  firstObject.resize(objects.size());
  std::iota(firstObject.begin(), firstObject.end(), 0);
  for (std::uint32_t i = 0; i < parts.size(); ++i)
  {
    firstPart[i] = firstPart[firstPart[i]];
    Part& part = parts[i];
    Part& first = parts[firstPart[i]];
    if (&part == &first)
    {
      continue;
    }
    first.voxels += std::exchange(part.voxels, 0);
    first.isExposed = first.isExposed || part.isExposed;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      first.entry[axis] = std::min(first.entry[axis], part.entry[axis]);
      first.exit[axis] = std::max(first.exit[axis], part.exit[axis]);
    }
    if (IsMeasured(part.isPore ? Pore : Solid) && !byLabel_)
    {
      objects[first.object].Include(std::exchange(objects[part.object], {}));
      firstObject[part.object] = first.object;
    }
  }
  for (Layers* layers : { &specimen, &pores })
  {
    std::vector<std::int64_t>& alongX = layers->front();
    std::partial_sum(alongX.begin(), alongX.end(), alongX.begin());
    alongX.pop_back();
  }
}

}
