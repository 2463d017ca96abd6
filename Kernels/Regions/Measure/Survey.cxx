#include "Regions/Measure/Survey.h"

#include "Core/LabelJudge.h"
#include "Regions/Phases.h"

#include <cmath>

namespace voxelcut::regions
{
namespace
{

constexpr int MostSlices = 24;
constexpr std::size_t MostSamples = 200000;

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
  for (const auto& [voxel, isOuter, value, smooth] : samples.all)
  {
    whole = { whole.solid + isSolid(value), whole.all + 1 };
    const auto isNearEnd = [&, at = voxel](int axis)
    { return 8 * std::min(at[axis] + 1, size[axis] - at[axis]) <= size[axis]; };
    for (int axis = 0; axis < 3; ++axis)
    {
      if (isNearEnd((axis + 1) % 3) && isNearEnd((axis + 2) % 3))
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

/// From so many of the shape's slices.
Survey Look(const Shape& shape, int slices, const SpecimenRequest& request, bool asLabels,
  const Progress& progress)
{
  Slices& source = *shape.Input().samples;
  const auto [width, height, depth] = source.size;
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
    samples.Include(slice, phases, z, depth, 1 + MostSamples / slices);
    judge.Include(slice);
    survey.hasWholeNumbers = slice.type < ScalarType::Float32;
    progress.Report(i + 1, slices);
  }
  Values sorted(samples.all.size());
  std::transform(samples.all.begin(), samples.all.end(), sorted.begin(),
    [](const Sample& sample) { return sample.value; });
  sorted = MeasuredSamples(std::move(sorted), source.padding);
  if (const std::size_t rare = sorted.size() / 20000; !sorted.empty())
  {
    survey.range = { sorted[rare], sorted[sorted.size() - 1 - rare] };
  }
  const bool startsAtZero = !request.threshold && survey.range.low <= 0;
  survey.isLabelMap = asLabels || (startsAtZero && judge.HasSeveralLabels());
  // A mask may have smaller labels on the slices that were not looked at.
  const bool isMask = startsAtZero && survey.range.high >= 1 && judge.IsLabelMap() &&
    std::all_of(sorted.begin(), sorted.end(),
      [&](double value) { return value == 0 || value == survey.range.high; });
  Greys& greys = survey.greys;
  greys = survey.isLabelMap || isMask ? greys : JudgeGreys(samples, sorted, source);
  if (request.threshold || survey.isLabelMap || isMask)
  {
    greys = { request.threshold.value_or(IsovalueOfLabels), true, {}, greys.filler };
  }
  survey.standsInAir = StandsInAir(samples, source.size,
    [&](double value)
    {
      return value != greys.filler &&
        (request.invert ? value < greys.threshold : value >= greys.threshold);
    });
  return survey;
}

}

Note Survey::Doubt() const
{
  if (!greys.hasTwoKinds)
  {
    return Note{ Message("The histogram shows no two kinds of grey, so the threshold of ",
                   greys.threshold, " may part only noise."),
      { { "look at the slices, and give one with ", Setting::Threshold } } };
  }
  if (greys.lower)
  {
    return Note{ Message("The histogram shows three kinds of grey. The threshold of ",
                   greys.threshold, " puts the middle one with the darkest."),
      { { Message("to put it with the brightest, give ", *greys.lower, " in "),
        Setting::Threshold } } };
  }
  return {};
}

Survey SurveyScan(const MeasureInput& input, const Shape& shape, const SpecimenRequest& request,
  bool asLabels, const Progress& progress)
{
  if (request.threshold && !std::isfinite(*request.threshold))
  {
    throw InvalidInput(Message("The threshold is ", *request.threshold, "."),
      { { "give a finite number in ", Setting::Threshold } });
  }
  const int depth = shape.Box().Size()[2];
  Survey survey =
    Look(shape, std::min(depth, MostSlices), request, asLabels, progress.Part(0, 0.6));
  // The only pore may be a crack between those slices.
  if (!survey.greys.hasTwoKinds && depth > MostSlices)
  {
    survey = Look(shape, depth, request, asLabels, progress.Part(0.6, 0.9));
  }
  // Without any pore in a chosen shape, the air beyond it shows how dark one would be.
  if (!survey.greys.hasTwoKinds && shape.IsChosen())
  {
    const Shape whole({ input.samples, input.geometry }, {});
    const int slices = std::min(input.samples->size[2], MostSlices);
    const Survey around = Look(whole, slices, request, asLabels, progress.Part(0.9, 1));
    if (around.greys.hasTwoKinds)
    {
      survey.greys = around.greys;
      survey.standsInAir = false;
    }
  }
  return survey;
}

}
