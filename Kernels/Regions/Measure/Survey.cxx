#include "Regions/Measure/Survey.h"

#include "Core/LabelJudge.h"
#include "Regions/Phases.h"

#include <cmath>
#include <numeric>

namespace voxelcut::regions
{
namespace
{

constexpr int MostSlices = 24;
constexpr std::size_t MostSamples = 200000;
/// One more than an isovalue has, because rounding to that would show in the porosity.
constexpr int Digits = 2;

struct Sample
{
  Index3 voxel;
  double value;
};

struct Samples
{
  std::vector<Sample> all;
  std::array<std::vector<double>, 6> onFaces;
};

void Collect(const Volume& slice, const Mask& phases, int z, int depth, Samples& samples)
{
  const std::size_t width = slice.size[0];
  const std::size_t height = slice.size[1];
  const std::size_t count = MostSamples / std::min(depth, MostSlices);
  ForSamples(slice, SamplePositions(width * height, count),
    [&](std::size_t i, double value)
    {
      if (phases[i] != Cut && !std::isnan(value))
      {
        samples.all.push_back(
          { { static_cast<int>(i % width), static_cast<int>(i / width), z }, value });
        for (const int face : { z == 0 ? 4 : -1, z == depth - 1 ? 5 : -1 })
        {
          face < 0 ? void() : samples.onFaces[face].push_back(value);
        }
      }
    });
  for (std::size_t face = 0; face < 4; ++face)
  {
    std::vector<std::size_t> edge = SamplePositions(face < 2 ? height : width, count);
    for (std::size_t& i : edge)
    {
      i = face < 2 ? i * width + face * (width - 1) : i + (face - 2) * (height - 1) * width;
    }
    ForSamples(slice, edge,
      [&](std::size_t /*i*/, double value) { samples.onFaces[face].push_back(value); });
  }
}

using Values = std::vector<double>;

double Mean(Values::const_iterator first, Values::const_iterator end)
{
  return static_cast<double>(std::accumulate(first, end, 0.0L) / (end - first));
}

/// Otsu's method overlooks pores that are few, and parts the materials or the noise instead. Then
/// the pores lie far below its lower class. `sorted` are from the middle of the slices, where there
/// is no filler.
double BelowRarePores(const Values& sorted, double threshold)
{
  const auto split = std::lower_bound(sorted.begin(), sorted.end(), threshold);
  const std::ptrdiff_t lower = split - sorted.begin();
  if (lower == 0 || split == sorted.end())
  {
    return threshold;
  }
  const double median = sorted[lower / 2];
  const double spread = (sorted[3 * lower / 4] - sorted[lower / 4]) / 1.35;
  const double gap = Mean(split, sorted.end()) - median;
  const auto pores =
    std::lower_bound(sorted.begin(), split, median - std::max(6 * spread, 0.75 * gap));
  if (pores - sorted.begin() < 8)
  {
    return threshold;
  }
  // A median passes over the voxels that are only partly pore.
  const double dark = sorted[(pores - sorted.begin()) / 4];
  return median - dark < gap
    ? threshold
    : OtsuThreshold({ dark, Mean(pores, sorted.end()) }, Digits).value_or(threshold);
}

Note DoubtAbout(const Values& sorted, double threshold)
{
  const auto split = std::lower_bound(sorted.begin(), sorted.end(), threshold);
  if (split == sorted.begin() || split == sorted.end())
  {
    return {};
  }
  const double low = Mean(sorted.begin(), split);
  const double high = Mean(split, sorted.end());
  double squares = 0;
  for (const double value : sorted)
  {
    squares += std::pow((value - (value < threshold ? low : high)) / (high - low), 2);
  }
  // The halves of plain noise are 2.65 of their own deviations apart.
  return 9 * squares < static_cast<double>(sorted.size())
    ? Note()
    : Note(Message("The histogram shows no two kinds of grey, so the threshold of ", threshold,
             " may part only noise."),
        { { "look at the slices, and give one with ", Setting::Threshold } });
}

/// From the middle of its slice, where the inscribed ellipse is at 0.5.
double OffCentre(const Index3& voxel, const Index3& size)
{
  return std::hypot((voxel[0] + 0.5) / size[0] - 0.5, (voxel[1] + 0.5) / size[1] - 0.5);
}

/// A scanner fills what lies beyond its field of view with one value: the corners of the slices, or
/// whole slices. Air that is clipped to one value differs, in that it reaches well into that field.
std::vector<Sample> WithoutFiller(const std::vector<Sample>& all, const Index3& size)
{
  std::vector<Sample> kept;
  double onRim = 0;
  double likeFiller = 0;
  for (auto first = all.begin(), end = first; first != all.end(); first = end)
  {
    end = std::find_if(
      first, all.end(), [&](const Sample& s) { return s.voxel[2] != first->voxel[2]; });
    const auto off = [&](const Sample& s) { return OffCentre(s.voxel, size); };
    const double filler = std::max_element(first, end,
      [&](const Sample& a, const Sample& b) {
        return off(a) < off(b);
      })->value;
    const auto isFiller = [=](const Sample& s) { return s.value == filler; };
    if (std::all_of(first, end, isFiller))
    {
      continue;
    }
    const bool fillsCorners =
      std::all_of(first, end, [&](const Sample& s) { return off(s) < 0.55 || isFiller(s); });
    std::copy_if(first, end, std::back_inserter(kept),
      [&](const Sample& s) { return !fillsCorners || off(s) < 0.47 || !isFiller(s); });
    std::for_each(first, end,
      [&](const Sample& s)
      {
        const bool isOnRim = off(s) > 0.4 && off(s) < 0.47;
        onRim += isOnRim ? 1 : 0;
        likeFiller += isOnRim && fillsCorners && isFiller(s) ? 1 : 0;
      });
  }
  return 10 * likeFiller < onRim ? kept : all;
}

Values SortedValues(const std::vector<Sample>& samples, const Slices& source, double within = 1)
{
  Values values;
  for (const auto& [voxel, value] : samples)
  {
    OffCentre(voxel, source.size) < within ? values.push_back(value) : void();
  }
  return MeasuredSamples(std::move(values), source.padding);
}

void ChooseThreshold(
  const Samples& samples, const Values& sorted, const Slices& source, Survey& survey)
{
  if (sorted.empty() || sorted.front() == sorted.back())
  {
    // As a mask: 0 is pore.
    survey.threshold = sorted.empty() || sorted.front() <= 0 ? 0.5 : sorted.front() / 2;
    return;
  }
  const Values middle = SortedValues(samples.all, source, 0.45);
  const auto choose = [&](const Values& values)
  {
    const double plain = OtsuThreshold(values, Digits).value_or(sorted.back());
    survey.threshold = BelowRarePores(middle, plain);
    survey.doubt = DoubtAbout(values, survey.threshold);
  };
  // A specimen without pores has only the filler to be told from.
  const Values measured = SortedValues(WithoutFiller(samples.all, source.size), source);
  if (!measured.empty() && measured.front() < measured.back() && measured.size() < sorted.size())
  {
    choose(measured);
    if (survey.doubt.IsEmpty())
    {
      return;
    }
  }
  choose(sorted);
}

/// A scan from within the material has about as much solid on each face, and in the corners.
template <class IsSolid>
bool StandsInAir(const Samples& samples, const Index3& size, const IsSolid& isSolid)
{
  struct Share
  {
    double solid = 0, all = 0;
  };
  Share whole;
  std::array<Share, 3> inCorners;
  for (const auto& [voxel, value] : samples.all)
  {
    whole = { whole.solid + isSolid(value), whole.all + 1 };
    const auto isOuter = [&, at = voxel](int axis)
    { return 8 * std::min(at[axis] + 1, size[axis] - at[axis]) <= size[axis]; };
    for (int axis = 0; axis < 3; ++axis)
    {
      if (isOuter((axis + 1) % 3) && isOuter((axis + 2) % 3))
      {
        inCorners[axis] = { inCorners[axis].solid + isSolid(value), inCorners[axis].all + 1 };
      }
    }
  }
  // Where few would be expected, finding none says nothing.
  const auto lacksSolid = [&](const Share& part)
  {
    const double expected = part.all * whole.solid / whole.all;
    return expected >= 8 && part.solid < expected / 8;
  };
  const auto faceLacksSolid = [&](const Values& face)
  {
    return lacksSolid({ static_cast<double>(std::count_if(face.begin(), face.end(), isSolid)),
      static_cast<double>(face.size()) });
  };
  const bool hasNoSolidOnFaces = std::none_of(samples.onFaces.begin(), samples.onFaces.begin() + 4,
    [&](const Values& face) { return std::any_of(face.begin(), face.end(), isSolid); });
  return whole.solid > 0 &&
    (hasNoSolidOnFaces || std::any_of(inCorners.begin(), inCorners.end(), lacksSolid) ||
      std::any_of(samples.onFaces.begin(), samples.onFaces.end(), faceLacksSolid));
}

}

Survey SurveyScan(
  const Shape& shape, const SpecimenRequest& request, bool asLabels, const Progress& progress)
{
  if (request.threshold && !std::isfinite(*request.threshold))
  {
    throw InvalidInput(Message("The threshold is ", *request.threshold, "."),
      { { "give a finite number in ", Setting::Threshold } });
  }
  Slices& source = *shape.Input().samples;
  const auto [width, height, depth] = source.size;
  const int slices = std::min(depth, MostSlices);
  Survey survey;
  Samples samples;
  LabelJudge judge(VoxelCount({ width, height, slices }));
  Mask phases(VoxelCount({ width, height, 1 }));
  for (int i = 0; i < slices; ++i)
  {
    const auto z = static_cast<int>(std::int64_t{ i } * (depth - 1) / std::max(slices - 1, 1));
    std::fill(phases.begin(), phases.end(), Pore);
    shape.Confine(z, z, phases.data());
    const Volume slice = source.Read(z, z);
    Collect(slice, phases, z, depth, samples);
    judge.Include(slice);
    survey.hasWholeNumbers = slice.type < ScalarType::Float32;
    progress.Report(i + 1, slices);
  }
  const Values sorted = SortedValues(samples.all, source);
  if (const std::size_t rare = sorted.size() / 20000; !sorted.empty())
  {
    survey.greys = { sorted[rare], sorted[sorted.size() - 1 - rare] };
  }
  survey.isLabelMap =
    asLabels || (!request.threshold && survey.greys.low <= 0 && judge.HasSeveralLabels());
  if (request.threshold || survey.isLabelMap)
  {
    survey.threshold = request.threshold.value_or(IsovalueOfLabels);
  }
  else
  {
    ChooseThreshold(samples, sorted, source, survey);
  }
  survey.standsInAir = StandsInAir(samples, source.size,
    [&](double value)
    { return request.invert ? value < survey.threshold : value >= survey.threshold; });
  return survey;
}

}
