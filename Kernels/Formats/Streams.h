// Decodes the samples of a file from their start on, in each encoding that headers can name.
#pragma once

#include "Core/ScalarType.h"
#include "Formats/Files.h"

#include <memory>

namespace voxelcut
{

enum class Encoding
{
  Raw,
  Gzip,    ///< Or zlib.
  Deflate, ///< With neither's header.
  Bzip2,
  Hex,
  Text
};

constexpr std::uint64_t BestDeflateRatio = 1032;

inline bool IsCompressed(Encoding encoding)
{
  return encoding == Encoding::Gzip || encoding == Encoding::Deflate || encoding == Encoding::Bzip2;
}

/// Where some values lie, and how they are stored.
struct DataFile
{
  std::string path;
  Encoding encoding = Encoding::Raw;
  std::uint64_t offset = 0;
  std::uint64_t decodedBytesToSkip = 0;
};

/// Its methods throw FileError.
class Stream
{
public:
  virtual ~Stream() = default;

  /// Returns fewer than `bytes` only where the data ends.
  virtual std::size_t Read(char* target, std::size_t bytes) = 0;

  /// At the same place. Null if the codec cannot do that.
  virtual std::unique_ptr<Stream> Clone() const = 0;

  /// Once all values are read: checks the rest, and says whether it holds more.
  virtual bool HasSurplus() = 0;
};

/// For any encoding but Raw. Keeps references to `data` and `input`. Text gives values of `type`.
std::unique_ptr<Stream> OpenStream(const DataFile& data, const InputFile& input, ScalarType type);

/// Whether these bytes after the values are more than an editor's line end.
bool IsSurplus(const std::string& rest);

}
