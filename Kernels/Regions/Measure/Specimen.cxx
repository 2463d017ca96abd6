#include "Regions/Measure/Specimen.h"

#include "Core/Boxes.h"
#include "Isosurface/Threshold.h"
#include "Regions/Phases.h"

namespace voxelcut::regions
{
namespace
{

/// Beside a slab's own: the last of the slab before, and the neighbours for a median and specks.
constexpr int SharedSlices = 3;

template <class T, class Stride>
void ClassifyRange(const T* samples, Stride stride, std::size_t count, T least, std::uint8_t above,
  std::uint8_t below, std::uint8_t* phases)
{
  for (std::size_t i = 0; i < count; ++i)
  {
    const T value = samples[i * stride];
    phases[i] = value >= least ? above : value < least ? below : Cut;
  }
}

/// Makes the filler at the ends of the rows as empty as air.
void EmptyFiller(const Volume& samples, double filler, std::uint8_t* phases)
{
  DispatchScalarType(samples.type,
    [&](auto zero)
    {
      const auto* values = static_cast<const decltype(zero)*>(samples.data);
      const auto isFiller = [&](std::size_t i)
      { return static_cast<double>(values[i * samples.stride]) == filler; };
      ForRows(Threads(), samples.size,
        [&](int y, int z)
        {
          std::size_t first = OffsetIn(samples.size, 0, y, z);
          std::size_t end = first + samples.size[0];
          while (first < end && (isFiller(first) || isFiller(end - 1)))
          {
            std::uint8_t& phase = phases[isFiller(first) ? first++ : --end];
            phase = std::min(phase, Pore);
          }
        });
    });
}

}

void ClassifySamples(const Volume& samples, double threshold, bool invert, std::uint8_t* phases)
{
  DispatchScalarType(samples.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      const T least = MakeThreshold<T>(threshold).least;
      const std::uint8_t below = invert ? Solid : Pore;
      const std::uint8_t above = static_cast<double>(least) < threshold ? below
        : invert                                                        ? Pore
                                                                        : Solid;
      Threads().ForRanges(samples.SampleCount(), 65536,
        [&](std::size_t begin, std::size_t end)
        {
          const T* first = static_cast<const T*>(samples.data) + begin * samples.stride;
          samples.stride == 1 ? ClassifyRange(first, std::integral_constant<int, 1>(), end - begin,
                                  least, above, below, phases + begin)
                              : ClassifyRange(first, samples.stride, end - begin, least, above,
                                  below, phases + begin);
          for (std::size_t i = begin; samples.blanks != nullptr && i < end; ++i)
          {
            phases[i] = samples.IsBlanked(i) ? Cut : phases[i];
          }
        });
    });
}

Specimen::Specimen(
  const MeasureInput& input, const SpecimenRequest& request, std::size_t memoryLimit)
  : input_(input)
  , request_(request)
  , shape_(input, request)
{
  CheckChoice("kind of specimen", static_cast<int>(request.kind), 3);
  if (!(request.envelopeRadius >= 0) || std::isinf(request.envelopeRadius))
  {
    throw InvalidInput(Message("The envelope's radius is ", request.envelopeRadius, "."),
      { { "give a length, or 0 for one that suits the specimen, in ", Setting::EnvelopeRadius } });
  }
  const std::size_t perSlice = BytesFor(1) - BytesFor(0);
  // More is no faster.
  const std::size_t roomy =
    std::max<std::size_t>(16, (16U << 20) / (VoxelCount(Size()) / Size()[2]));
  const std::size_t affordable = (memoryLimit - 1) / 4 / perSlice;
  thickness_ = static_cast<int>(std::clamp<std::size_t>(
    std::min(roomy, affordable - std::min<std::size_t>(affordable, SharedSlices)), 1, Size()[2]));
}

std::size_t Specimen::BytesFor(int slices) const
{
  return (HasEnvelope() ? Envelope::BytesFor(Size()) : 0) +
    (slices + SharedSlices) * (shape_.BytesPerSlice() + 2 * (VoxelCount(Size()) / Size()[2]));
}

void Specimen::Find(bool asLabels, StageClock& clock, const Progress& progress)
{
  survey_ = SurveyScan(input_, shape_, request_, asLabels, progress.Part(0, 0.2));
  clock.Lap("threshold");
  const bool wraps = request_.kind == SpecimenKind::Automatic
    ? (survey_.standsInAir && !shape_.IsChosen()) || request_.envelopeRadius > 0
    : request_.kind == SpecimenKind::Envelope;
  if (!wraps)
  {
    return;
  }
  envelope_ = std::make_unique<Envelope>(Size());
  for (int first = 0; first < Size()[2]; first += thickness_)
  {
    Volume samples;
    envelope_->Include(Classify(first, std::min(first + thickness_, Size()[2]) - 1, samples));
    progress.Part(0.2, 0.9).Report(first, Size()[2]);
  }
  radius_ = envelope_->Close(shape_.Input().geometry, request_.envelopeRadius);
  clock.Lap("envelope");
}

Index3 Specimen::Middle() const
{
  const auto [first, last] =
    envelope_ && !IsEmpty(envelope_->Bounds()) ? envelope_->Bounds() : AllOf(Size());
  return { (first[0] + last[0]) / 2, (first[1] + last[1]) / 2, (first[2] + last[2]) / 2 };
}

void Specimen::ClassifyUnconfined(const Volume& samples, std::uint8_t* phases) const
{
  const Greys& greys = survey_.greys;
  ClassifySamples(samples, greys.threshold, request_.invert, phases);
  if (greys.filler && (*greys.filler >= greys.threshold) != request_.invert)
  {
    EmptyFiller(samples, *greys.filler, phases);
  }
}

void Specimen::CopyForThickness(const SpecimenSlab& slab, Mask& phases) const
{
  std::uint8_t* target = &phases[OffsetIn(Size(), 0, 0, slab.first)];
  const std::size_t count = slab.samples.SampleCount();
  shape_.IsChosen() ? ClassifyUnconfined(slab.samples, target)
                    : void(std::fill_n(target, count, Cut));
  std::transform(slab.phases, slab.phases + count, target, target,
    [](std::uint8_t phase, std::uint8_t beyond) { return phase != Cut ? phase : beyond; });
}

PhaseSlab Specimen::Classify(int first, int last, Volume& samples)
{
  const int margin = envelope_ ? 1 : 0;
  const int lowest = std::max(first - margin, 0);
  const int highest = std::min(last + margin, Size()[2] - 1);
  const Volume all = shape_.Input().samples->Read(lowest, highest);
  phases_.resize(all.SampleCount());
  ClassifyUnconfined(all, phases_.data());
  shape_.Confine(lowest, highest, phases_.data());
  samples = SlicesOf(all)->Read(first - lowest, last - lowest);
  return { &phases_[OffsetIn(Size(), 0, 0, first - lowest)], first, last };
}

SpecimenSlab Specimen::Read(int first, int last)
{
  Volume samples;
  const PhaseSlab slab = Classify(first, last, samples);
  if (envelope_)
  {
    envelope_->Carve(slab);
  }
  return { samples, slab.phases, first };
}

}
