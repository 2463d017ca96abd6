// Turns 32-bit ids into 64-bit ones, in place.
#pragma once

#include <cstddef>

namespace voxelcut
{

/// The narrow ids are the upper half of `ids`, which is aligned to 64 bytes.
void WidenInPlace(std::byte* ids, std::size_t count);

}
