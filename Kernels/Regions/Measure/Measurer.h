// The whole job of measuring a specimen: its porosity, a table of its pores, and the thickness of
// its solid and of its pores. Every front end comes here.
#pragma once

#include "Core/Engines.h"
#include "Regions/Measure/Measurement.h"

namespace voxelcut
{

namespace regions
{
class Engine;
class Specimen;
}

struct ThicknessRequest
{
  SpecimenRequest specimen;
  MeasuredPhase phase = MeasuredPhase::Solid;
  bool thickness = true;
  bool distance = false; ///< To the centre of the nearest voxel outside the phase.
};

/// Single precision on the scan's grid, and 0 outside the phase. Null where it was not asked for.
struct ThicknessMaps
{
  Block thickness, distance;
  Measurement measurement; ///< With the threshold and the thickness's figures alone.
};

/// All calls throw the types in Core/Errors.h, and it is usable again afterwards.
class Measurer
{
public:
  Measurer();
  ~Measurer();
  Measurer(const Measurer&) = delete;
  Measurer& operator=(const Measurer&) = delete;

  /// It runs on one GPU, the first. The limit on memory holds for the host too.
  void SetOptions(ExecutionOptions options);
  const ExecutionOptions& Options() const { return engines_.Options(); }

  /// All but the thickness goes through in slabs. If that does not fit, it is left out with a
  /// warning.
  Measurement Measure(
    const MeasureInput& input, const MeasureRequest& request, const Progress& progress = {});

  ThicknessMaps MapThickness(
    const MeasureInput& input, const ThicknessRequest& request, const Progress& progress = {});

private:
  /// Throws unless the thickness of this specimen can be found.
  void CheckThickness(const regions::Specimen& specimen) const;

  Buffer<float> Field(const regions::Specimen& specimen, const Mask& phases, MeasuredPhase phase,
    bool thickness, Measurement& result, const Progress& progress);

  Engines<regions::Engine> engines_;
};

/// What Measurer finds for the specimen that it chooses by default, and nothing else.
Porosity MeasurePorosity(regions::Slices& samples, const Geometry& geometry, double threshold,
  ExecutionOptions options, const Progress& progress);

}
