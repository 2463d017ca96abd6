// The triangles of each of the 256 ways a cube's corners can be inside.
#pragma once

#include <cstdint>

namespace voxelcut
{

/// Corner c of a cube is at (c & 1, c >> 1 & 1, c >> 2), and is bit c of a case. An edge is coded
/// as its axis << 3 | its lower corner.
struct CaseTable
{
  static constexpr int MaxTriangles = 5;
  static constexpr int EdgeBits = 5;

  /// Three edge codes each, from the low bits up, anticlockwise seen from outside.
  std::uint16_t triangles[256][MaxTriangles];
  std::uint8_t counts[256];
};

/// Derived on first use.
const CaseTable& GetCaseTable();

}
