#include "Regions/Measure/Pictures.h"

#include <cmath>
#include <mutex>
#include <numeric>

namespace voxelcut::regions
{
namespace
{

constexpr int Bins = 256;
constexpr std::size_t MostSamples = std::size_t{ 1 } << 23;
constexpr int MostPixels = 700;

}

GreyHistogram::GreyHistogram(const Specimen& specimen)
  : invert_(specimen.Request().invert)
  , rowStep_(1 + VoxelCount(specimen.Size()) / MostSamples)
{
  const Survey& survey = specimen.Findings();
  const double threshold = survey.greys.threshold;
  const double edge = survey.hasWholeNumbers ? std::ceil(threshold) : threshold;
  const double low = std::min(survey.range.low, edge);
  const double high = std::max(survey.range.high, edge);
  const double width = high / Bins - low / Bins;
  width_ = survey.hasWholeNumbers ? std::ceil(width) : width;
  width_ = std::isnormal(width_) ? width_ : 1;
  const double below = std::max(1.0, std::ceil(edge / width_ - low / width_));
  first_ = edge - below * width_;
  counts_.resize(static_cast<std::size_t>(
    std::clamp(below + 1 + (high / width_ - edge / width_), 2.0, 2.0 * Bins)));
}

void GreyHistogram::Include(const SpecimenSlab& slab, int firstSlice)
{
  const Volume& samples = slab.samples;
  const std::size_t width = samples.size[0];
  const std::size_t skipped = VoxelCount({ 1, samples.size[1], firstSlice - slab.first });
  const std::size_t before = VoxelCount({ 1, samples.size[1], slab.first });
  const auto lastBin = static_cast<double>(counts_.size() - 1);
  std::mutex mutex;
  Threads().ForRanges(samples.SampleCount() / width - skipped, rowStep_ * (1 + 65536 / width),
    [&](std::size_t begin, std::size_t end)
    {
      std::vector<std::uint64_t> counts(counts_.size());
      std::vector<std::size_t> offsets(width);
      for (std::size_t row = skipped + begin; row < skipped + end; ++row)
      {
        // At an even step, the rows could fall in line from slice to slice.
        if (((before + row) * 0x9e3779b97f4a7c15 >> 32) % rowStep_ != 0)
        {
          continue;
        }
        std::iota(offsets.begin(), offsets.end(), row * width);
        ForSamples(samples, offsets,
          [&](std::size_t i, double value)
          {
            if (slab.phases[i] == Pore || slab.phases[i] == Solid)
            {
              ++counts[static_cast<int>(std::clamp((value - first_) / width_, 0.0, lastBin))];
            }
          });
      }
      const std::lock_guard lock(mutex);
      std::transform(counts.begin(), counts.end(), counts_.begin(), counts_.begin(), std::plus());
    });
}

void GreyHistogram::AddCurves(std::vector<ReportColumn>& curves) const
{
  constexpr auto Real = ReportColumn::Kind::Real;
  ReportColumn edges = { "HistogramGrey", "histogram_grey", Real, 1, {} };
  ReportColumn shares = { "HistogramShare", "histogram_share", Real, 1, {} };
  ReportColumn thresholds = { "SweepThreshold", "sweep_threshold", Real, 1, {} };
  ReportColumn porosities = { "SweepPorosity", "sweep_porosity", Real, 1, {} };
  const double all = std::accumulate(counts_.begin(), counts_.end(), 0.0);
  double below = 0;
  for (const std::uint64_t count : counts_)
  {
    const double edge = first_ + width_ * static_cast<double>(edges.values.size());
    if (!edges.values.empty())
    {
      thresholds.values.push_back(edge);
      porosities.values.push_back((invert_ ? all - below : below) / all);
    }
    edges.values.push_back(edge);
    shares.values.push_back(static_cast<double>(count) / all);
    below += static_cast<double>(count);
  }
  curves.insert(curves.end(), { edges, shares, thresholds, porosities });
}

Sections::Sections(const Specimen& specimen)
  : middle_(specimen.Middle())
{
  const Index3& size = specimen.Size();
  const std::array<double, 3> spacing = VoxelSteps(specimen.Confines().Input().geometry);
  Index3 thinned{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    steps_[axis] = 1 + (size[axis] - 1) / MostPixels;
    thinned[axis] = 1 + (size[axis] - 1) / steps_[axis];
  }
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto [across, down] = OtherAxes(axis);
    const Index3 pixels = { thinned[across], thinned[down], 1 };
    sections_.push_back({ specimen.Confines().Box().first[axis] + middle_[axis], pixels,
      { size[across] * spacing[across], size[down] * spacing[down] },
      std::vector<float>(VoxelCount(pixels)), std::vector<std::uint8_t>(VoxelCount(pixels)) });
    parts_[axis].resize(VoxelCount(pixels));
  }
}

void Sections::Include(
  const SpecimenSlab& slab, const Volume& grey, const RunSlab& runs, const Tally& tally)
{
  const auto take = [&](std::size_t axis, int column, int line, const Index3& voxel)
  {
    Section& section = sections_[axis];
    const std::size_t pixel = OffsetIn(section.size, column, line, 0);
    ForSamples(grey, std::array{ OffsetIn(grey.size, voxel[0], voxel[1], voxel[2] - slab.first) },
      [&](std::size_t /*i*/, double value) { section.greys[pixel] = static_cast<float>(value); });
    const std::uint32_t* starts = runs.runs.rowStarts +
      OffsetIn({ 1, grey.size[1], 0 }, 0, voxel[1], voxel[2] - runs.firstSlice);
    const labels::Change* changes = runs.runs.changes;
    const labels::Change* run =
      std::upper_bound(changes + starts[0], changes + starts[1], voxel[0],
        [](int x, const labels::Change& change) { return x < change.x; }) -
      1;
    section.contents[pixel] = run->label >= Solid ? Section::Solid
      : run->label == Pore                        ? Section::OpenPore
                                                  : Section::Outside;
    parts_[axis][pixel] = tally.PartOf(static_cast<std::uint32_t>(run - changes));
  };
  const Index3& across = sections_[2].size;
  for (int z = runs.firstSlice; z < runs.firstSlice + runs.runs.size.z; ++z)
  {
    for (int j = 0; j < across[1] && z % steps_[2] == 0; ++j)
    {
      take(0, j, z / steps_[2], { middle_[0], j * steps_[1], z });
    }
    for (int i = 0; i < across[0] && z % steps_[2] == 0; ++i)
    {
      take(1, i, z / steps_[2], { i * steps_[0], middle_[1], z });
    }
    if (z == middle_[2])
    {
      ForVoxels(AllOf(across),
        [&](const Index3& at) {
          take(2, at[0], at[1], { at[0] * steps_[0], at[1] * steps_[1], z });
        });
    }
  }
}

std::vector<Section> Sections::Finish(const Tally& tally)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    std::vector<std::uint8_t>& contents = sections_[axis].contents;
    for (std::size_t i = 0; i < contents.size(); ++i)
    {
      if (contents[i] == Section::OpenPore &&
        !tally.parts[tally.firstPart[parts_[axis][i]]].isExposed)
      {
        contents[i] = Section::ClosedPore;
      }
    }
  }
  return std::move(sections_);
}

}
