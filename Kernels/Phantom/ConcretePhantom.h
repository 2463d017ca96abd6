// A synthetic CT scan of a concrete core: a noisy cylinder of paste, aggregate and pores in air.
#pragma once

#include "Core/Ranges.h"

#include <array>
#include <cstdint>

namespace voxelcut
{

/// Stones and pores have the same size in voxels whatever the volume's size.
struct ConcretePhantom
{
  static constexpr int Air = 14000;
  static constexpr int Paste = 36000;
  static constexpr int Aggregate = 46000;

  std::array<int, 3> size{};
  std::uint32_t seed = 0;
  double noise = 1500; ///< The standard deviation.

  /// Throws InvalidInput if the phantom cannot be made.
  void Check() const;

  /// Writes the 16-bit samples of an inclusive extent (i0, i1, j0, j1, k0, k1). A sample's value
  /// depends on neither the extent nor the number of threads.
  void Fill(const std::array<int, 6>& extent, const Destination& destination,
    const Threads& threads, const Progress& progress = {}) const;
};

}
