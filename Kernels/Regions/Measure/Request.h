// What to measure, and in which part of a scan.
#pragma once

#include "Core/Geometry.h"
#include "Regions/Measure/Slices.h"

namespace voxelcut
{

/// These are in the order of their settings' choices.
enum class SpecimenKind
{
  Automatic,
  Whole,
  Envelope
};

enum class ObjectKind
{
  Automatic,
  Pores,
  Particles,
  Labels
};

enum class MeasuredPhase
{
  Solid,
  Pores
};

/// Which voxels are solid, and which belong to the specimen. A box, a cylinder and a mask can be
/// combined. Their indices are those of VTK's extent.
struct SpecimenRequest
{
  std::optional<double> threshold; ///< The least solid value. Without it, the histogram decides.
  bool invert = false;             ///< The values from the threshold upwards are the pores.
  SpecimenKind kind = SpecimenKind::Automatic;
  double envelopeRadius = 0; ///< In world units; 0 for one that suits the specimen's size.
  std::optional<std::array<int, 6>> box;
  /// Its centre along the two other axes, and its radius in the finer of their steps; 0 for none.
  std::array<double, 3> cylinder{};
  int cylinderAxis = 2;
};

struct MeasureRequest
{
  SpecimenRequest specimen;
  ObjectKind objects = ObjectKind::Automatic;
  std::int64_t minimumVoxels = 1; ///< For a row in the table.
  bool thickness = true;          ///< Of the solid and of the pores, as figures.
  bool numbers = false;           ///< Keeps which voxel belongs to which row.
  bool sections = false;
};

struct MeasureInput
{
  regions::Slices* samples;
  Geometry geometry;
  regions::Slices* mask = nullptr; ///< Not 0 within the specimen.
  regions::Slices* grey = nullptr; ///< Gives the mean greys, in place of the samples.
};

}
