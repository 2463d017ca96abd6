// The bytes of a data file's values at any position, whatever their encoding.
#pragma once

#include "Formats/Streams.h"

#include <map>

namespace voxelcut
{

/// Raw data can be read in any order and by several threads. The other encodings continue where a
/// read has ended. Its methods throw FileError.
class Decoder
{
public:
  /// It keeps up to `places` streams, for reads that take turns at parts that lie far apart.
  explicit Decoder(DataFile data, ScalarType type = ScalarType::UInt8, std::size_t places = 1);

  /// Fills `bytes` bytes.
  void Read(std::uint64_t offset, void* target, std::size_t bytes);

  /// Returns fewer than `bytes` where the data ends.
  std::size_t ReadSome(std::uint64_t offset, void* target, std::size_t bytes);

  /// Reads to the end, where the checksum is, and says whether more than `bytes` came before it.
  bool HasMoreThan(std::uint64_t bytes);

  /// Of the decoded data. It decodes all of it.
  std::uint64_t Measure() const;

private:
  [[noreturn]] void RejectAsTruncated(std::uint64_t bytes) const;
  /// Takes it from the kept ones, so that it is lost after an error. Null if the data ends before.
  std::unique_ptr<Stream> StreamAt(std::uint64_t position);

  DataFile data_;
  InputFile input_;
  ScalarType type_;
  std::size_t places_;
  std::map<std::uint64_t, std::unique_ptr<Stream>> streams_; // By position.
};

}
