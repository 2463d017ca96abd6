#include "Formats/Decoder.h"

#include <charconv>
#include <iomanip>
#include <utility>

namespace voxelcut
{

using Encoding = ArrayFile::Encoding;

Decoder::Decoder(const ArrayFile& file)
  : file_(file)
  , input_(file.dataPath)
{
  constexpr int GzipOrZlib = 32 + MAX_WBITS;
  if (inflateInit2(&stream_, GzipOrZlib) != Z_OK)
  {
    throw std::bad_alloc();
  }
}

Decoder::~Decoder()
{
  inflateEnd(&stream_);
}

void Decoder::Read(std::uint64_t offset, void* target, std::size_t bytes)
{
  if (ReadSome(offset, target, bytes) < bytes)
  {
    RejectAsTruncated();
  }
}

std::size_t Decoder::ReadSome(std::uint64_t offset, void* target, std::size_t bytes)
{
  if (file_.encoding == Encoding::Raw)
  {
    return input_.Read(file_.dataOffset + offset, target, bytes);
  }
  offset += file_.decodedBytesToSkip;
  if (offset < position_)
  {
    Rewind();
  }
  // After an error, the next read starts again.
  std::uint64_t position = std::exchange(position_, UINT64_MAX);
  std::vector<char> skipped(std::min<std::uint64_t>(offset - position, 1 << 20));
  while (position < offset)
  {
    const std::size_t count = std::min<std::uint64_t>(offset - position, skipped.size());
    if (Continue(skipped.data(), count) < count)
    {
      return 0;
    }
    position += count;
  }
  const std::size_t count = Continue(static_cast<char*>(target), bytes);
  position_ = position + count;
  return count;
}

bool Decoder::HasSurplus()
{
  if (file_.encoding == Encoding::Text)
  {
    position_ = UINT64_MAX;
    return !NextWord().empty();
  }
  std::string rest(4096, '\0');
  rest.resize(ReadSome(file_.StoredBytes(), rest.data(), rest.size()));
  if (file_.encoding == Encoding::Gzip)
  {
    position_ = UINT64_MAX;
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

void Decoder::RejectAsTruncated() const
{
  throw FileError(
    Message("\"", file_.dataPath, "\" is truncated: it ends before the ", file_.StoredValues(),
      " values that the header describes are complete. Copy the file again, or correct its sizes "
      "and type."));
}

void Decoder::Rewind()
{
  if (file_.encoding == Encoding::Text)
  {
    text_ = OpenForReading(file_.dataPath);
    text_.imbue(std::locale::classic());
    text_.seekg(static_cast<std::streamoff>(file_.dataOffset));
  }
  inflateReset(&stream_);
  stream_.avail_in = 0;
  memberEnded_ = false;
  inputOffset_ = file_.dataOffset;
  position_ = 0;
}

std::size_t Decoder::Continue(char* target, std::size_t bytes)
{
  return file_.encoding == Encoding::Gzip
    ? Inflate(target, bytes)
    : DispatchScalarType(file_.type, [&](auto zero) { return this->Parse(zero, target, bytes); });
}

std::size_t Decoder::Inflate(char* target, std::size_t bytes)
{
  std::size_t done = 0;
  while (done < bytes)
  {
    if (stream_.avail_in == 0)
    {
      compressed_.resize(std::size_t{ 1 } << 18);
      stream_.next_in = reinterpret_cast<Bytef*>(compressed_.data());
      stream_.avail_in =
        static_cast<uInt>(input_.Read(inputOffset_, compressed_.data(), compressed_.size()));
      inputOffset_ += stream_.avail_in;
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
    const auto room = static_cast<uInt>(std::min<std::size_t>(bytes - done, 1 << 30));
    stream_.next_out = reinterpret_cast<Bytef*>(target + done);
    stream_.avail_out = room;
    const int status = inflate(&stream_, Z_NO_FLUSH);
    done += room - stream_.avail_out;
    memberEnded_ = status == Z_STREAM_END;
    if (status == Z_BUF_ERROR)
    {
      break;
    }
    if (status != Z_OK && !memberEnded_)
    {
      throw FileError(Message("The gzip data of \"", file_.dataPath, "\" is damaged (",
        stream_.msg != nullptr ? stream_.msg : zError(status),
        "). Copy the file again, or correct its encoding."));
    }
  }
  return done;
}

std::string Decoder::NextWord()
{
  std::string word;
  text_ >> std::setw(128) >> word;
  return word;
}

template <class T>
std::size_t Decoder::Parse(T value, char* target, std::size_t bytes)
{
  for (std::size_t done = 0; done < bytes; done += sizeof(T))
  {
    const std::string word = NextWord();
    if (word.empty())
    {
      return done;
    }
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), end, value);
    const bool underflow = std::is_floating_point_v<T> && error == std::errc::result_out_of_range &&
      word.find('-', 1) != std::string::npos;
    value = underflow ? 0 : value;
    if ((error != std::errc() && !underflow) || stop != end)
    {
      throw FileError(Message("\"", file_.dataPath, "\" holds \"", word,
        "\", which is no value of the header's type. Give plain numbers, separated by spaces."));
    }
    std::memcpy(target + done, &value, sizeof(T));
  }
  return bytes;
}

}
