// Brings together the samples that a job needs, from whichever parts of an image have them.
#ifndef vtkVoxelCutFetcher_h
#define vtkVoxelCutFetcher_h

#include "Pipeline/vtkVoxelCutSplitImage.h"

namespace vtkVoxelCut
{

struct Order
{
  int Rank;
  voxelcut::Region Points; ///< Empty for no order.
  const Part* Near;        ///< A part on that rank, or null. Its own samples are used first.
};

/// A filter keeps one, so that what was computed from unchanged samples stays valid.
class Fetcher
{
public:
  /// All ranks call it with the same orders. Each gets, for its own, an image on the common grid
  /// with at least those points. Where the near part has them all, nothing is copied. Samples that
  /// no part has are blanked. Throws on all ranks or on none.
  std::vector<Samples> Fetch(
    const SplitImage& image, const std::vector<Order>& orders, bool allArrays = false);

  /// For the leader, and one order.
  Samples Gather(const SplitImage& image, const voxelcut::Region& points, bool allArrays = false);

private:
  std::vector<std::int64_t> Key;
  std::vector<Samples> Assembled;
};

}

#endif
