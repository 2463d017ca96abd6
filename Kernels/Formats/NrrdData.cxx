#include "Formats/Nrrd.h"
#include "Formats/NrrdFields.h"

#include <zlib.h>

#include <charconv>
#include <cstring>
#include <iomanip>

namespace voxelcut
{
namespace
{

constexpr std::size_t ChunkBytes = std::size_t{ 4 } << 20;

/// The values of a file, in the order they are stored.
class Decoder
{
public:
  explicit Decoder(const NrrdHeader& header)
    : header_(header)
    , file_(OpenForReading(header.dataPath))
  {
    file_.imbue(std::locale::classic());
    file_.seekg(static_cast<std::streamoff>(header.dataOffset));
    constexpr int GzipOrZlib = 32 + MAX_WBITS;
    if (inflateInit2(&stream_, GzipOrZlib) != Z_OK)
    {
      throw std::bad_alloc();
    }
  }
  ~Decoder() { inflateEnd(&stream_); }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  /// Fills `bytes` bytes, at most ChunkBytes, or throws.
  void Read(char* target, std::size_t bytes)
  {
    if (ReadSome(target, bytes) < bytes)
    {
      RejectAsTruncated();
    }
  }

  /// Reads to the end, where the checksum is, and says whether more values came before it.
  bool HasSurplus()
  {
    if (header_.encoding == NrrdHeader::Encoding::Text)
    {
      return !NextWord().empty();
    }
    std::string rest(4096, '\0');
    rest.resize(ReadSome(rest.data(), rest.size()));
    if (header_.encoding == NrrdHeader::Encoding::Gzip)
    {
      std::string ignored(rest.size(), '\0');
      while (!rest.empty() && Inflate(ignored.data(), ignored.size()) > 0)
      {
      }
      if (!memberEnded_)
      {
        RejectAsTruncated();
      }
    }
    return !rest.empty() && rest != "\n" && rest != "\r\n";
  }

private:
  [[noreturn]] void RejectAsTruncated() const
  {
    throw FileError(
      Message("\"", header_.dataPath, "\" is truncated: it ends before the ", header_.ValueCount(),
        " values that the header describes are complete. Copy the file again, or correct its sizes "
        "and type."));
  }

  std::size_t ReadSome(char* target, std::size_t bytes)
  {
    switch (header_.encoding)
    {
      case NrrdHeader::Encoding::Gzip:
        return Inflate(target, bytes);
      case NrrdHeader::Encoding::Text:
        return DispatchScalarType(
          header_.type, [&](auto zero) { return this->Parse(zero, target, bytes); });
      default:
        return ReadRaw(target, bytes);
    }
  }

  std::size_t ReadRaw(char* target, std::size_t bytes)
  {
    file_.read(target, static_cast<std::streamsize>(bytes));
    return static_cast<std::size_t>(file_.gcount());
  }

  std::size_t Inflate(char* target, std::size_t bytes)
  {
    stream_.next_out = reinterpret_cast<Bytef*>(target);
    stream_.avail_out = static_cast<uInt>(bytes);
    while (stream_.avail_out > 0)
    {
      if (stream_.avail_in == 0)
      {
        input_.resize(std::size_t{ 1 } << 18);
        stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
        stream_.avail_in = static_cast<uInt>(ReadRaw(input_.data(), input_.size()));
      }
      constexpr Bytef GzipMagic = 0x1f;
      if (memberEnded_ && (stream_.avail_in == 0 || *stream_.next_in != GzipMagic))
      {
        break;
      }
      if (memberEnded_)
      {
        inflateReset(&stream_); // Parallel compressors write several members.
      }
      const int status = inflate(&stream_, Z_NO_FLUSH);
      memberEnded_ = status == Z_STREAM_END;
      if (status == Z_BUF_ERROR)
      {
        break;
      }
      if (status != Z_OK && !memberEnded_)
      {
        throw FileError(Message("The gzip data of \"", header_.dataPath, "\" is damaged (",
          stream_.msg != nullptr ? stream_.msg : zError(status),
          "). Copy the file again, or correct its encoding."));
      }
    }
    return bytes - stream_.avail_out;
  }

  std::string NextWord()
  {
    std::string word;
    file_ >> std::setw(128) >> word;
    return word;
  }

  template <class T>
  std::size_t Parse(T value, char* target, std::size_t bytes)
  {
    for (std::size_t done = 0; done < bytes; done += sizeof(T))
    {
      const std::string word = NextWord();
      if (word.empty())
      {
        return done;
      }
      const char* end = word.data() + word.size();
      const auto [stop, error] =
        std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), end, value);
      const bool underflow = std::is_floating_point_v<T> &&
        error == std::errc::result_out_of_range && word.find('-', 1) != std::string::npos;
      value = underflow ? 0 : value;
      if ((error != std::errc() && !underflow) || stop != end)
      {
        throw FileError(Message("\"", header_.dataPath, "\" holds \"", word,
          "\", which is no value of the header's type. Give plain numbers, separated by spaces."));
      }
      std::memcpy(target + done, &value, sizeof(T));
    }
    return bytes;
  }

  const NrrdHeader& header_;
  std::ifstream file_;
  std::vector<char> input_;
  z_stream stream_{};
  bool memberEnded_ = false;
};

/// Puts stored values, from number `first` on, in their places beside their other components.
void Interleave(
  const NrrdHeader& header, const char* stored, std::size_t first, std::size_t count, char* values)
{
  const std::size_t width = SizeOf(header.type);
  const std::size_t step = header.componentStep;
  const auto components = static_cast<std::size_t>(header.components);
  for (std::size_t i = first; i < first + count; ++i, stored += width)
  {
    const std::size_t sample = i / (step * components) * step + i % step;
    std::memcpy(values + (sample * components + i / step % components) * width, stored, width);
  }
}

}

std::string ReadNrrdData(const NrrdHeader& header, void* values, const Progress& progress)
{
  Decoder decoder(header);
  const bool inPlace = header.componentStep == 1 || header.components == 1;
  std::vector<char> staging(inPlace && header.decodedBytesToSkip == 0 ? 0 : ChunkBytes);
  for (std::uint64_t done = 0; done < header.decodedBytesToSkip; done += ChunkBytes)
  {
    decoder.Read(staging.data(), std::min(ChunkBytes, header.decodedBytesToSkip - done));
  }

  const std::size_t width = SizeOf(header.type);
  const std::size_t total = header.ValueCount() * width;
  const bool swap = header.bigEndian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) &&
    header.encoding != NrrdHeader::Encoding::Text;
  for (std::size_t done = 0; done < total; done += ChunkBytes)
  {
    const std::size_t bytes = std::min(ChunkBytes, total - done);
    char* chunk = inPlace ? static_cast<char*>(values) + done : staging.data();
    decoder.Read(chunk, bytes);
    for (std::size_t at = 0; swap && at < bytes; at += width)
    {
      std::reverse(chunk + at, chunk + at + width);
    }
    if (!inPlace)
    {
      Interleave(header, chunk, done / width, bytes / width, static_cast<char*>(values));
    }
    progress.Report(done + bytes, total);
  }
  return decoder.HasSurplus()
    ? Message("\"", header.dataPath, "\" holds more than the ", header.ValueCount(),
        " values that the header describes. If the volume looks wrong, check its sizes and type.")
    : "";
}

}
