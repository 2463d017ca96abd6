#include "Formats/Streams.h"

#include "Core/JobScope.h"
#include "Formats/Text.h"

#include <bzlib.h>
#include <zlib.h>

#include <cstring>

namespace voxelcut
{
namespace
{

/// The stored bytes, a few at a time.
class Source
{
public:
  Source(const DataFile& data, const InputFile& input)
    : path_(data.path)
    , input_(input)
    , offset_(data.offset)
  {
  }

  /// How many bytes lie at Next(). It is 0 only at the end.
  std::size_t Available()
  {
    if (used_ == buffer_.size())
    {
      JobScope::Pulse();
      buffer_.resize(std::size_t{ 1 } << 14);
      buffer_.resize(input_.Read(offset_, buffer_.data(), buffer_.size()));
      offset_ += buffer_.size();
      used_ = 0;
    }
    return buffer_.size() - used_;
  }
  char* Next() { return buffer_.data() + used_; }
  void Skip(std::size_t count) { used_ += count; }

  /// Whether there is a further byte. It is then taken.
  bool Take(char& byte)
  {
    const bool found = Available() > 0;
    byte = found ? buffer_[used_++] : ' ';
    return found;
  }

  [[noreturn]] void Reject(const std::string& problem) const
  {
    throw FileError(Message("\"", path_, "\" ", problem));
  }

private:
  const std::string& path_;
  const InputFile& input_;
  std::uint64_t offset_;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
};

/// Parallel compressors write several members, one after another.
class CompressedStream : public Stream
{
public:
  CompressedStream(Source source, char firstOfMember)
    : source_(std::move(source))
    , firstOfMember_(firstOfMember)
  {
  }

  std::size_t Read(char* target, std::size_t bytes) final
  {
    std::size_t done = 0;
    while (done < bytes)
    {
      const std::size_t available = source_.Available();
      if (memberEnded_ && (available == 0 || *source_.Next() != firstOfMember_))
      {
        break;
      }
      if (memberEnded_)
      {
        StartMember();
      }
      const auto room = static_cast<unsigned>(std::min<std::size_t>(bytes - done, 1 << 24));
      Buffers left = { source_.Next(), static_cast<unsigned>(available), target + done, room };
      memberEnded_ = Decode(left);
      source_.Skip(available - left.inputBytes);
      done += room - left.outputBytes;
      if (available == 0 && left.outputBytes == room)
      {
        break;
      }
    }
    return done;
  }

  /// The checksum lies at the end.
  bool HasSurplus() final
  {
    std::string rest(4, '\0');
    rest.resize(Read(rest.data(), rest.size()));
    std::string ignored(rest.empty() ? 0 : 1 << 20, '\0');
    while (Read(ignored.data(), ignored.size()) > 0)
    {
    }
    if (!memberEnded_)
    {
      source_.Reject("is truncated: its compressed data has no end. Copy the file again.");
    }
    return IsSurplus(rest);
  }

protected:
  struct Buffers
  {
    char* input;
    unsigned inputBytes;
    char* output;
    unsigned outputBytes;
  };

  /// Lowers the counts by what it has used, and says whether the member has ended.
  virtual bool Decode(Buffers& left) = 0;
  virtual void StartMember() = 0;

  [[noreturn]] void RejectAsDamaged(const std::string& sign) const
  {
    source_.Reject("is damaged (" + sign + "). Copy the file again, or correct its encoding.");
  }

private:
  Source source_;
  char firstOfMember_;
  bool memberEnded_ = false;
};

class GzipStream : public CompressedStream
{
public:
  GzipStream(Source source, bool hasHeader)
    : CompressedStream(std::move(source), '\x1f')
  {
    if (inflateInit2(&state_, hasHeader ? 32 + MAX_WBITS : -MAX_WBITS) != Z_OK)
    {
      throw std::bad_alloc();
    }
  }
  GzipStream(const GzipStream& other)
    : CompressedStream(other)
  {
    if (inflateCopy(&state_, const_cast<z_stream*>(&other.state_)) != Z_OK)
    {
      throw std::bad_alloc();
    }
  }
  GzipStream& operator=(const GzipStream&) = delete;
  ~GzipStream() override { inflateEnd(&state_); }

  std::unique_ptr<Stream> Clone() const override { return std::make_unique<GzipStream>(*this); }

private:
  bool Decode(Buffers& left) override
  {
    state_.next_in = reinterpret_cast<Bytef*>(left.input);
    state_.avail_in = left.inputBytes;
    state_.next_out = reinterpret_cast<Bytef*>(left.output);
    state_.avail_out = left.outputBytes;
    const int status = inflate(&state_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
    {
      RejectAsDamaged(Message("gzip: ", state_.msg != nullptr ? state_.msg : zError(status)));
    }
    left.inputBytes = state_.avail_in;
    left.outputBytes = state_.avail_out;
    return status == Z_STREAM_END;
  }
  void StartMember() override { inflateReset(&state_); }

  z_stream state_{};
};

class Bzip2Stream final : public CompressedStream
{
public:
  explicit Bzip2Stream(Source source)
    : CompressedStream(std::move(source), 'B')
  {
    StartMember();
  }
  Bzip2Stream(const Bzip2Stream&) = delete;
  Bzip2Stream& operator=(const Bzip2Stream&) = delete;
  ~Bzip2Stream() override { BZ2_bzDecompressEnd(&state_); }

  std::unique_ptr<Stream> Clone() const override { return nullptr; }

private:
  bool Decode(Buffers& left) override
  {
    state_.next_in = left.input;
    state_.avail_in = left.inputBytes;
    state_.next_out = left.output;
    state_.avail_out = left.outputBytes;
    const int status = BZ2_bzDecompress(&state_);
    if (status != BZ_OK && status != BZ_STREAM_END)
    {
      RejectAsDamaged(Message("bzip2: error ", status));
    }
    left.inputBytes = state_.avail_in;
    left.outputBytes = state_.avail_out;
    return status == BZ_STREAM_END;
  }
  void StartMember() override
  {
    BZ2_bzDecompressEnd(&state_);
    if (BZ2_bzDecompressInit(&state_, 0, 0) != BZ_OK)
    {
      throw std::bad_alloc();
    }
  }

  bz_stream state_{};
};

bool IsSpace(char letter)
{
  return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

class HexStream : public Stream
{
public:
  explicit HexStream(Source source)
    : source_(std::move(source))
  {
  }

  std::size_t Read(char* target, std::size_t bytes) override
  {
    std::size_t done = 0;
    for (char digits[2]; done < bytes && TakeDigit(digits[0]) && TakeDigit(digits[1]); ++done)
    {
      unsigned value = 0;
      if (std::from_chars(digits, digits + 2, value, 16).ptr != digits + 2)
      {
        source_.Reject("holds \"" + Excerpt({ digits, 2 }) +
          "\", which is not hexadecimal. Copy the file again, or correct its encoding.");
      }
      target[done] = static_cast<char>(value);
    }
    return done;
  }
  std::unique_ptr<Stream> Clone() const override { return std::make_unique<HexStream>(*this); }
  bool HasSurplus() override
  {
    char digit = 0;
    return TakeDigit(digit);
  }

private:
  bool TakeDigit(char& digit)
  {
    while (source_.Take(digit) && IsSpace(digit))
    {
    }
    return !IsSpace(digit);
  }

  Source source_;
};

class TextStream : public Stream
{
public:
  TextStream(Source source, ScalarType type)
    : source_(std::move(source))
    , type_(type)
  {
  }

  std::size_t Read(char* target, std::size_t bytes) override
  {
    return DispatchScalarType(type_, [&](auto zero) { return this->Parse(zero, target, bytes); });
  }
  std::unique_ptr<Stream> Clone() const override { return std::make_unique<TextStream>(*this); }
  bool HasSurplus() override
  {
    const bool surplus = !NextWord().empty();
    if (surplus && sawComma_)
    {
      source_.Reject("holds commas, and more numbers than its header describes. If they are "
                     "decimal commas, save it with a decimal point.");
    }
    return surplus;
  }

private:
  std::string NextWord()
  {
    std::string word;
    for (char letter = 0; word.size() < 128 && source_.Take(letter);)
    {
      sawComma_ = sawComma_ || letter == ',';
      if (!IsSpace(letter) && letter != ',')
      {
        word += letter;
      }
      else if (!word.empty())
      {
        break;
      }
    }
    return word;
  }

  template <class T>
  std::size_t Parse(T value, char* target, std::size_t bytes)
  {
    std::size_t done = 0;
    for (std::string word; done < bytes && !(word = NextWord()).empty(); done += sizeof(T))
    {
      const char* end = word.data() + word.size();
      const auto [stop, error] =
        std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), end, value);
      const bool underflow = std::is_floating_point_v<T> &&
        error == std::errc::result_out_of_range && word.find('-', 1) != std::string::npos;
      value = underflow ? 0 : value;
      if ((error != std::errc() && !underflow) || stop != end)
      {
        source_.Reject("holds \"" + Excerpt(word) +
          "\", which is no value of the header's type. Give plain numbers, separated by spaces.");
      }
      std::memcpy(target + done, &value, sizeof(T));
    }
    return done;
  }

  Source source_;
  ScalarType type_;
  bool sawComma_ = false;
};

}

std::unique_ptr<Stream> OpenStream(const DataFile& data, const InputFile& input, ScalarType type)
{
  const Source source(data, input);
  switch (data.encoding)
  {
    case Encoding::Bzip2:
      return std::make_unique<Bzip2Stream>(source);
    case Encoding::Hex:
      return std::make_unique<HexStream>(source);
    case Encoding::Text:
      return std::make_unique<TextStream>(source, type);
    default:
      return std::make_unique<GzipStream>(source, data.encoding == Encoding::Gzip);
  }
}

bool IsSurplus(const std::string& rest)
{
  return !rest.empty() && rest != "\n" && rest != "\r\n";
}

}
