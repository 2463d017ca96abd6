// One pass over a specimen, a slab at a time, which counts all that a measurement needs.
#pragma once

#include "Core/Engines.h"
#include "Regions/Measure/Objects.h"
#include "Regions/Measure/Pictures.h"

namespace voxelcut::regions
{

class Census
{
public:
  /// Without a kind of objects, it finds the porosity alone, and refuses no limit on memory.
  Census(Specimen& specimen, std::optional<ObjectKind> objects);

  void Take(Engines<Engine>& engines, ExecutionReport& report, const Progress& progress);

  const Crofton crofton;
  const std::uint8_t measured;
  const double greyScale;
  RunCoder coder;
  Tally tally;

  // Those that are set before the pass are filled in by it.
  std::optional<GreyHistogram> histogram;
  std::optional<Sections> sections;
  std::optional<Numbering> numbering;
  Mask phases; ///< Of the whole specimen.

private:
  void CheckMemory(std::size_t limit, std::size_t changes, int slicesDone) const;

  Specimen& specimen_;
};

}
