// Where a measurement gets its samples from, some slices at a time and in several passes.
#pragma once

#include "Core/GreyLevels.h"
#include "Denoise/Median.h"
#include "LabelSurfaces/Runs.h"

#include <cmath>

namespace voxelcut::regions
{

class Slices
{
public:
  virtual ~Slices() = default;

  /// In main memory, and valid until the next call. Going upwards is the quickest.
  virtual Volume Read(int first, int last) = 0;

  Index3 size{};
  std::size_t bytesPerSlice = 0; ///< That Read holds.
  Padding padding;
};

/// The samples, which are in main memory, are not copied.
std::unique_ptr<Slices> SlicesOf(const Volume& volume);

/// These three keep a reference to the source. The first is 1 in every label.
std::unique_ptr<Slices> SlicesOf(const labels::Runs& runs);
std::unique_ptr<Slices> Cropped(Slices& source, const Region& box);
std::unique_ptr<Slices> Filtered(
  Slices& source, const MedianRequest& median, const ExecutionOptions& options);

/// Calls function(i, value) for the samples at these offsets. A blanked one is NaN.
template <class Offsets, class Function>
void ForSamples(const Volume& volume, const Offsets& offsets, const Function& function)
{
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      const auto* samples = static_cast<const decltype(zero)*>(volume.data);
      for (const std::size_t i : offsets)
      {
        function(i, volume.IsBlanked(i) ? NAN : static_cast<double>(samples[i * volume.stride]));
      }
    });
}

}
