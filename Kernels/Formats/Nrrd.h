// Reads NRRD files, with the header attached or detached.
#pragma once

#include "Core/Geometry.h"
#include "Core/Progress.h"
#include "Core/ScalarType.h"

#include <array>
#include <string>
#include <vector>

namespace voxelcut
{

struct NrrdHeader
{
  enum class Encoding
  {
    Raw,
    Gzip,
    Text
  };

  ScalarType type = ScalarType::UInt8;
  std::array<int, 3> size{ 1, 1, 1 };
  int components = 1;
  Geometry geometry; ///< In LPS and millimetres, where the file names its space and units.

  /// Stored values from one component of a sample to the next.
  std::size_t componentStep = 1;
  Encoding encoding = Encoding::Raw;
  bool bigEndian = false;
  std::string dataPath;
  std::uint64_t dataOffset = 0;
  std::uint64_t decodedBytesToSkip = 0;

  std::size_t ValueCount() const
  {
    return static_cast<std::size_t>(size[0]) * size[1] * size[2] * components;
  }
};

/// Throws FileError, also if the header claims more than its file can hold.
NrrdHeader ReadNrrdHeader(const std::string& path);

/// Writes ValueCount() values with their components side by side, or throws FileError. Returns a
/// warning if the file holds more than the header describes, and otherwise an empty string.
std::string ReadNrrdData(const NrrdHeader& header, void* values, const Progress& progress = {});

}
