// The median filter, which takes the noise out of a scan before it is meshed.
#pragma once

#include "Core/Engines.h"
#include "Core/Grid.h"
#include "Core/Ranges.h"

#include <optional>

namespace voxelcut
{

struct MedianRequest
{
  int size = 3;          ///< Samples a side: 3, 5 or 7.
  bool perSlice = false; ///< A square within each z slice, and no cube.
  /// The samples to filter. The default is the whole volume.
  std::optional<Region> region = std::nullopt;
  /// Is shown the medians, if they are written side by side in main memory and none is blanked.
  RangeFinder* ranges = nullptr;

  Index3 Reach() const { return { size / 2, size / 2, perSlice ? 0 : size / 2 }; }

  /// Throws InvalidInput for another size.
  void Check() const;

  Forecast ForecastFor(std::size_t samples, ScalarType type) const;
};

class MedianEngine;

/// Past the border, the nearest sample is repeated. NaN sorts below all numbers, so it comes out
/// only where it has the majority. Every back end and slab size gives the same bytes.
class MedianFilter
{
public:
  MedianFilter();
  ~MedianFilter();
  MedianFilter(const MedianFilter&) = delete;
  MedianFilter& operator=(const MedianFilter&) = delete;

  void SetOptions(const ExecutionOptions& options);

  /// Writes the region's samples in the volume's type, `outputStride` values apart, or
  /// side by side on a GPU. Throws the types in Core/Errors.h, and is usable again afterwards.
  void Apply(const Volume& volume, const MedianRequest& request, void* output, int outputStride = 1,
    const Progress& progress = {});

  /// About the last call.
  const ExecutionReport& Report() const { return report_; }

private:
  Engines<MedianEngine> engines_;
  ExecutionReport report_;
};

}
