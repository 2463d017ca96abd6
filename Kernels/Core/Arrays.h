// Other libraries' arrays: in any layout, in main memory or on a GPU.
#pragma once

#include "Core/Buffer.h"
#include "Core/Portability.h"
#include "Core/Volume.h"

#include <cstring>

namespace voxelcut
{

/// The last axis runs fastest in a packed array.
struct StridedArray
{
  static constexpr int Axes = 4;

  const std::byte* data;
  std::size_t valueBytes;
  std::int64_t shape[Axes];
  std::int64_t strides[Axes]; ///< In bytes.
  bool byteSwapped;
  int device;    ///< Or OnHost.
  bool booleans; ///< Any byte but 0 is then read as 1.

  std::size_t Count() const { return shape[0] * shape[1] * shape[2] * shape[3]; }

  /// Bits is the unsigned type of `valueBytes`.
  template <class Bits>
  VOXELCUT_HD Bits At(std::int64_t i, std::int64_t j, std::int64_t k, std::int64_t l) const
  {
    Bits bits = 0;
    std::memcpy(&bits, data + i * strides[0] + j * strides[1] + k * strides[2] + l * strides[3],
      sizeof(bits));
    Bits swapped = 0;
    for (std::size_t byte = 0; byteSwapped && byte < sizeof(bits); ++byte)
    {
      swapped = static_cast<Bits>(std::uint64_t{ swapped } << 8 | (bits >> 8 * byte & 0xffU));
    }
    return booleans ? Bits{ bits != 0 } : byteSwapped ? swapped : bits;
  }
};

/// The values side by side, in this machine's byte order, and where they were. No copy if they
/// already are, unless it is asked for. On a GPU, it first waits for all work there, on whichever
/// stream.
std::shared_ptr<const std::byte> Packed(const StridedArray& array, bool copy = false);

/// Uninitialised memory on a GPU, or OnHost.
Block AllocateOn(int device, std::size_t bytes);

/// A copy from main memory to a GPU, or the other way.
Block Transferred(const void* data, std::size_t bytes, int from, int to);

}
