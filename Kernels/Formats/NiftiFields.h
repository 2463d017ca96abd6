// What reading and writing a NIfTI header have in common.
#pragma once

#include <cstddef>
#include <cstdint>

namespace voxelcut::nifti
{

/// Where the fields lie. `quaternion` has b, c, d and the offsets; `sform` three rows of four.
struct Offsets
{
  std::size_t bytes, magic, datatype, dim, pixdim, dataOffset, slope, units, formCodes, quaternion,
    sform, intent, description;
};
constexpr Offsets Version1 = { 348, 344, 70, 40, 76, 108, 112, 123, 252, 256, 280, 68, 148 };
constexpr Offsets Version2 = { 540, 4, 12, 16, 104, 168, 176, 500, 344, 352, 400, 504, 240 };

/// In the order of ScalarType.
constexpr std::int16_t Datatypes[] = { 256, 2, 4, 512, 8, 768, 1024, 1280, 16, 64 };
constexpr int Rgb = 128;
constexpr int Rgba = 2304;
constexpr int VectorIntent = 1007;

/// With a digit after it, this describes the mask of an Analyze scan, which has no forms either.
constexpr const char* AnalyzeMark = "Analyze orientation ";
/// Most files that state no unit mean millimetres, so one that means none says so.
constexpr const char* NoUnitMark = "Lengths are in voxels";

}
