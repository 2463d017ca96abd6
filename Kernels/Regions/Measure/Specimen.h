// Tells each voxel's phase: solid or pore within the specimen, and air or cut beyond it.
#pragma once

#include "Regions/Measure/Envelope.h"
#include "Regions/Measure/Survey.h"

namespace voxelcut::regions
{

/// Some slices. They are valid until the next are read.
struct SpecimenSlab
{
  Volume samples;
  const std::uint8_t* phases;
  int first;
};

class Specimen
{
public:
  /// Reads nothing yet. `memoryLimit` is in bytes, or 0. Throws InvalidInput.
  Specimen(const MeasureInput& input, const SpecimenRequest& request, std::size_t memoryLimit);

  /// Settles the threshold and the envelope.
  void Find(bool asLabels, StageClock& clock, const Progress& progress);

  /// The slices are those of the shape's box, and at most Thickness() + 1.
  SpecimenSlab Read(int first, int last);

  /// Into the phases of all slices. Beyond a chosen shape, what the scan shows there stops a ball.
  void CopyForThickness(const SpecimenSlab& slab, Mask& phases) const;

  const Shape& Confines() const { return shape_; }
  const Index3& Size() const { return shape_.Input().samples->size; }
  const Survey& Findings() const { return survey_; }
  const SpecimenRequest& Request() const { return request_; }
  bool HasEnvelope() const { return envelope_ != nullptr; }
  double EnvelopeRadius() const { return radius_; }
  Index3 Middle() const;

  /// Of a slab, in slices.
  int Thickness() const { return thickness_; }

  /// What reading a slab of so many slices takes, with the envelope.
  std::size_t BytesFor(int slices) const;

private:
  /// By the threshold alone, with one more slice on each side for an envelope.
  PhaseSlab Classify(int first, int last, Volume& samples);
  void ClassifyUnconfined(const Volume& samples, std::uint8_t* phases) const;

  MeasureInput input_;
  SpecimenRequest request_;
  Shape shape_;
  int thickness_;
  Survey survey_;
  std::unique_ptr<Envelope> envelope_;
  double radius_ = 0;
  Mask phases_;
};

/// Writes Solid, Pore, or Cut for a sample that is NaN or blanked.
void ClassifySamples(const Volume& samples, double threshold, bool invert, std::uint8_t* phases);

}
