#include "Regions/Measure/Tally.h"

#include "Core/JobScope.h"

#include <cmath>
#include <numeric>

namespace voxelcut::regions
{
namespace
{

bool IsInSpecimen(std::uint32_t phase)
{
  return phase != Cut && phase != Air;
}

}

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
  return parts.size() * (sizeof(Part) + 16) + objects.size() * (sizeof(Moments) + 8);
}

std::uint32_t Tally::ObjectOf(const RunSlab& slab, std::uint32_t run) const
{
  return byLabel_ ? slab.runs.changes[run].label - Solid : objectOfPart_[partOfRun_[run]];
}

std::uint32_t Tally::NewPart(std::uint32_t phase)
{
  if (parts.size() == UINT32_MAX)
  {
    throw InvalidInput("The scan has over 2^32 pores and particles. Filter out its noise first.");
  }
  Part& part = parts.emplace_back();
  part.isPore = phase == Pore;
  objectOfPart_.push_back(static_cast<std::uint32_t>(objects.size()));
  if (IsMeasured(phase) && !byLabel_)
  {
    objects.emplace_back();
  }
  return firstPart.emplace_back(static_cast<std::uint32_t>(firstPart.size()));
}

void Tally::Count(const Run& run)
{
  const auto [x, y, z] = run.first;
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

void Tally::Expose(const Run& run, std::uint32_t exposure, Part& part)
{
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

template <class Visit>
void Tally::ForRuns(const RunSlab& slab, const Visit& visit)
{
  const labels::RunView& runs = slab.runs;
  for (std::size_t row = 0; row < VoxelCount({ 1, runs.size.y, runs.size.z }); ++row)
  {
    JobScope::PulseAt(row, 4096);
    const auto y = static_cast<int>(row % runs.size.y);
    const int z = slab.firstSlice + static_cast<int>(row / runs.size.y);
    for (std::uint32_t i = runs.rowStarts[row]; i + 1 < runs.rowStarts[row + 1]; ++i)
    {
      if (const labels::Change& change = runs.changes[i]; IsInSpecimen(change.label))
      {
        visit(Run{ i, change.label, { change.x, y, z }, runs.changes[i + 1].x });
      }
    }
  }
}

void Tally::Assign(const RunSlab& slab, const JoinedRuns& joined, const RunCoder& coder)
{
  const std::vector<std::uint32_t> carried(
    partOfRun_.begin() + static_cast<std::ptrdiff_t>(lastSliceStart_), partOfRun_.end());
  carried_ = carried.size();
  partOfRun_.resize(slab.count);
  objects.resize(byLabel_ ? coder.LabelValues().size() : objects.size());
  const std::uint32_t* roots = joined.roots.Data();
  JobScope::Pulse();
  for (std::uint32_t i = 0; i < slab.count; ++i)
  {
    const std::uint32_t phase = slab.runs.changes[i].label;
    if (!IsInSpecimen(phase))
    {
      continue;
    }
    if (i < carried_)
    {
      partOfRun_[i] = carried[i];
      UnionFind(firstPart.data()).Join(carried[i], carried[roots[i]]);
    }
    else
    {
      partOfRun_[i] = roots[i] == i ? NewPart(phase) : partOfRun_[roots[i]];
    }
  }
  lastSliceStart_ = slab.runs.rowStarts[VoxelCount({ 1, slab.runs.size.y, slab.runs.size.z - 1 })];
}

void Tally::AddToLayers(const RunSlab& slab, const JoinedRuns& joined)
{
  ForRuns(slab, [&](const Run& run) { run.number < carried_ ? void() : Count(run); });
  for (std::size_t i = 0; i < joined.sumCount; ++i)
  {
    surface += joined.sums.Data()[i].area;
    euler += joined.sums.Data()[i].euler;
  }
}

void Tally::AddToParts(const RunSlab& slab, const JoinedRuns& joined)
{
  ForRuns(slab,
    [&](const Run& run)
    {
      Part& part = parts[partOfRun_[run.number]];
      part.voxels += run.number < carried_ ? 0 : run.end - run.first[0];
      if (const std::uint32_t exposure = joined.exposures.Data()[run.number]; exposure != 0)
      {
        Expose(run, exposure, part);
      }
    });
}

void Tally::AddToObjects(const RunSlab& slab, const JoinedRuns& joined, const RunCoder& coder)
{
  ForRuns(slab,
    [&](const Run& run)
    {
      if (const std::uint32_t i = run.number; IsMeasured(run.phase))
      {
        Moments& moments = objects[ObjectOf(slab, i)];
        moments.touchesBorder = moments.touchesBorder || joined.exposures.Data()[i] != 0;
        i < carried_ ? void() : Measure(run, joined.areas.Data()[i], coder.GreySums()[i], moments);
      }
    });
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
      const std::uint32_t object = firstObject[objectOfPart_[i]] = objectOfPart_[firstPart[i]];
      objects[object].Include(std::exchange(objects[objectOfPart_[i]], {}));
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
