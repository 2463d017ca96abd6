// The bytes of an ArrayFile's values, whatever their encoding.
#pragma once

#include "Formats/ArrayFile.h"
#include "Formats/Files.h"

#include <zlib.h>

namespace voxelcut
{

constexpr std::uint64_t BestDeflateRatio = 1032;

/// Raw data can be read in any order and by several threads. Gzip and text continue where the last
/// read ended, and start again to go back.
class Decoder
{
public:
  /// Keeps a reference to `file`.
  explicit Decoder(const ArrayFile& file);
  ~Decoder();
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  /// Fills `bytes` bytes, or throws FileError.
  void Read(std::uint64_t offset, void* target, std::size_t bytes);

  /// Returns fewer than `bytes` where the data ends.
  std::size_t ReadSome(std::uint64_t offset, void* target, std::size_t bytes);

  /// Reads to the end, where the checksum is, and says whether more than the values came before it.
  bool HasSurplus();

private:
  [[noreturn]] void RejectAsTruncated() const;
  void Rewind();
  std::size_t Continue(char* target, std::size_t bytes);
  std::size_t Inflate(char* target, std::size_t bytes);
  std::string NextWord();
  template <class T>
  std::size_t Parse(T value, char* target, std::size_t bytes);

  const ArrayFile& file_;
  InputFile input_;
  std::ifstream text_;
  std::uint64_t position_ = UINT64_MAX; // In the decoded data; this while it is unknown.
  std::uint64_t inputOffset_ = 0;
  std::vector<char> compressed_;
  z_stream stream_{};
  bool memberEnded_ = false;
};

}
