// Cuts a slice out of a filter's scan and labels, for the plugin's slice views.
#ifndef vtkVoxelCutSections_h
#define vtkVoxelCutSections_h

#include "vtkVoxelCutFiltersModule.h"

#include "Core/Boxes.h"

class vtkAlgorithm;

namespace vtkVoxelCut
{

/// Of the samples in one process. Indices are those of VTK's extent.
struct ScanFacts
{
  voxelcut::Region Samples = voxelcut::Nothing;
  /// The step in the world along each axis, and then the place of index 0.
  std::array<std::array<double, 3>, 4> Columns{};
  std::array<double, 2> Window{}; ///< The greys that are black and white at first.
  std::uint64_t Stamp = 0;        ///< It changes with the samples and with their place.
  bool IsPatient = false;
  bool HasUnit = false;
};

template <class T>
struct Tile
{
  voxelcut::Region Region;
  std::vector<T> Values;
};

/// The filter is vtkGPUSegmentation or vtkGPUGrabCut. None of these updates it, or throws.
/// The window takes a look at the greys, and is found only with them.
VTKVOXELCUTFILTERS_EXPORT ScanFacts FactsOf(vtkAlgorithm* filter, bool withGreys);

/// A tile for each part that meets the region. A blanked grey is NaN.
VTKVOXELCUTFILTERS_EXPORT std::vector<Tile<float>> GreysIn(
  vtkAlgorithm* filter, const voxelcut::Region& region);
VTKVOXELCUTFILTERS_EXPORT std::vector<Tile<std::uint16_t>> LabelsIn(
  vtkAlgorithm* filter, const voxelcut::Region& region);

}

#endif
