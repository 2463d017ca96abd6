// What a voxel is to a measurement.
#pragma once

#include <cstdint>

namespace voxelcut::regions
{

/// Beyond the scan or a chosen shape, or without a value. Nothing is known about it.
constexpr std::uint8_t Cut = 0;
constexpr std::uint8_t Pore = 1;
/// Around the specimen's envelope.
constexpr std::uint8_t Air = 2;
/// And every higher number, by which the labels of a label map differ.
constexpr std::uint8_t Solid = 3;

}
