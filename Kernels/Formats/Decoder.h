// The bytes of an ArrayFile's values, whatever their encoding.
#pragma once

#include "Formats/ArrayFile.h"
#include "Formats/Files.h"

#include <zlib.h>

#include <map>

namespace voxelcut
{

constexpr std::uint64_t BestDeflateRatio = 1032;

/// Raw data can be read in any order and by several threads. Gzip and text continue where a read
/// has ended. Where components lie far apart, each has a cursor of its own.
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
  /// A place in gzip or text data.
  struct Cursor
  {
    /// At the start of the data.
    explicit Cursor(const ArrayFile& file);
    Cursor(const Cursor& other);
    ~Cursor();
    Cursor& operator=(const Cursor&) = delete;

    std::uint64_t position = 0; ///< In the decoded data.
    std::uint64_t inputOffset;
    z_stream stream{};
    bool memberEnded = false;
  };

  [[noreturn]] void RejectAsTruncated() const;
  /// Takes it from the kept ones, so that it is lost after an error.
  std::unique_ptr<Cursor> CursorBefore(std::uint64_t position);
  /// Null if the data ends before.
  std::unique_ptr<Cursor> CursorAt(std::uint64_t position);
  std::size_t Continue(Cursor& cursor, char* target, std::size_t bytes);
  std::size_t Inflate(Cursor& cursor, char* target, std::size_t bytes);
  std::string NextWord();
  template <class T>
  std::size_t Parse(Cursor& cursor, T value, char* target, std::size_t bytes);

  const ArrayFile& file_;
  InputFile input_;
  std::ifstream text_;
  std::vector<char> compressed_;
  std::map<std::uint64_t, std::unique_ptr<Cursor>> cursors_; // By position.
};

}
