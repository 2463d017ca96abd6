// A view of somebody else's samples.
#pragma once

#include "Core/ScalarType.h"

#include <array>
#include <cstddef>
#include <cstdint>

namespace voxelcut
{

/// Inclusive ranges of sample indices.
struct Region
{
  std::array<int, 3> first{};
  std::array<int, 3> last{};

  std::array<int, 3> Size() const
  {
    return { last[0] - first[0] + 1, last[1] - first[1] + 1, last[2] - first[2] + 1 };
  }

  bool operator==(const Region& other) const { return first == other.first && last == other.last; }
};

inline std::size_t VoxelCount(const std::array<int, 3>& size)
{
  return static_cast<std::size_t>(size[0]) * size[1] * size[2];
}

/// In place of the number of a GPU.
constexpr int OnHost = -1;

/// The bits of Volume::blanks. A cube is named by its first sample, and counts only for surfaces.
constexpr std::uint8_t BlankedSample = 1;
constexpr std::uint8_t BlankedCube = 2;

/// One component of a 3D array, with x running fastest.
struct Volume
{
  const void* data = nullptr; ///< The first sample of the chosen component.
  ScalarType type = ScalarType::UInt8;
  std::array<int, 3> size{};
  int stride = 1; ///< Values from one sample to the next: the number of components.
  /// Stamps that the owner changes whenever the samples change. Copies and indices of the volume
  /// are reused for as long as the whole view compares equal.
  std::array<std::uint64_t, 2> revision{};
  /// The GPU that holds the samples, side by side. An isosurface or a median must then run on that
  /// one, and a median leaves its result there.
  int device = OnHost;
  /// Null, or a byte for each sample in main memory. A blanked sample is treated as absent.
  const std::uint8_t* blanks = nullptr;

  bool IsBlanked(std::size_t i) const
  {
    return blanks != nullptr && (blanks[i] & BlankedSample) != 0;
  }
  std::size_t SampleCount() const { return VoxelCount(size); }
  std::size_t PackedBytes() const { return SampleCount() * SizeOf(type); }

  bool operator==(const Volume& other) const
  {
    return data == other.data && type == other.type && size == other.size &&
      stride == other.stride && revision == other.revision && device == other.device &&
      blanks == other.blanks;
  }
};

}
