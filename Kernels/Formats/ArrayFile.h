// Samples that lie one after another, as NRRD, NIfTI, MetaImage and raw files have them.
#pragma once

#include "Formats/Scan.h"
#include "Formats/Streams.h"

namespace voxelcut
{

struct ArrayFile : ScanLayout
{
  /// Stored values from one component of a sample to the next. The other axes are x, y, z and time.
  std::size_t componentStep = 1;
  /// Whether what is stored as components are the time steps.
  bool componentsAreTimes = false;
  bool bigEndian = false;
  std::string headerPath;
  /// Each holds an equal share of the values.
  std::vector<DataFile> data;

  /// Unless they change nothing, samples are read as the reals slope * stored + intercept.
  double slope = 1;
  double intercept = 0;

  std::uint64_t StoredValues() const { return ValueCount() * timeSteps; }
  std::uint64_t BytesInEachFile() const { return StoredValues() * SizeOf(type) / data.size(); }
};

/// For a header that says that the samples are the last `bytes` bytes of their file.
void LocateDataAtEnd(DataFile& data, std::uint64_t bytes);

/// Throws FileError if a data file cannot hold its samples.
std::unique_ptr<Scan> OpenArrayFile(const ArrayFile& file);

void SwapBytes(void* values, std::size_t count, std::size_t width);

constexpr bool HostIsBigEndian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;

}
