// Samples that lie one after another in a file, as NRRD, NIfTI, MetaImage and raw files have them.
#pragma once

#include "Formats/Scan.h"

namespace voxelcut
{

struct ArrayFile : ScanLayout
{
  enum class Encoding
  {
    Raw,
    Gzip,
    Text
  };

  /// Stored values from one component of a sample to the next. The other axes are x, y, z and time.
  std::size_t componentStep = 1;
  Encoding encoding = Encoding::Raw;
  bool bigEndian = false;
  std::string dataPath;
  std::uint64_t dataOffset = 0;
  std::uint64_t decodedBytesToSkip = 0;

  /// Unless they change nothing, samples are read as the reals slope * stored + intercept.
  double slope = 1;
  double intercept = 0;

  std::uint64_t StoredValues() const { return ValueCount() * timeSteps; }
  std::uint64_t StoredBytes() const { return StoredValues() * SizeOf(type); }
};

/// Throws FileError if the data file cannot hold the samples.
void CheckDataSize(const ArrayFile& file);

/// For a header that says that the samples are the last bytes of their file.
void LocateDataAtEnd(ArrayFile& file);

std::unique_ptr<Scan> OpenArrayFile(const ArrayFile& file, const std::string& headerPath);

void SwapBytes(void* values, std::size_t count, std::size_t width);

constexpr bool HostIsBigEndian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;

}
