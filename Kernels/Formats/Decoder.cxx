#include "Formats/Decoder.h"

#include "Core/JobScope.h"

#include <charconv>
#include <iomanip>
#include <utility>

namespace voxelcut
{

using Encoding = ArrayFile::Encoding;

Decoder::Cursor::Cursor(const ArrayFile& file)
  : inputOffset(file.dataOffset)
{
  constexpr int GzipOrZlib = 32 + MAX_WBITS;
  if (inflateInit2(&stream, GzipOrZlib) != Z_OK)
  {
    throw std::bad_alloc();
  }
}

Decoder::Cursor::Cursor(const Cursor& other)
  : position(other.position)
  , inputOffset(other.inputOffset)
  , memberEnded(other.memberEnded)
{
  if (inflateCopy(&stream, const_cast<z_stream*>(&other.stream)) != Z_OK)
  {
    throw std::bad_alloc();
  }
}

Decoder::Cursor::~Cursor()
{
  inflateEnd(&stream);
}

Decoder::Decoder(const ArrayFile& file)
  : file_(file)
  , input_(file.dataPath)
{
  if (file.encoding == Encoding::Text)
  {
    text_ = OpenForReading(file.dataPath);
    text_.imbue(std::locale::classic());
  }
}

Decoder::~Decoder() = default;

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
  std::unique_ptr<Cursor> cursor = CursorAt(file_.decodedBytesToSkip + offset);
  if (!cursor)
  {
    return 0;
  }
  const std::size_t count = Continue(*cursor, static_cast<char*>(target), bytes);
  cursors_[cursor->position].swap(cursor);
  return count;
}

std::unique_ptr<Decoder::Cursor> Decoder::CursorBefore(std::uint64_t position)
{
  const auto after = cursors_.upper_bound(position);
  if (after == cursors_.begin())
  {
    return std::make_unique<Cursor>(file_);
  }
  const auto nearest = std::prev(after);
  // One that a read leaps from stays behind, for when its own component goes on.
  constexpr std::size_t MostCursors = 1024;
  const std::size_t wanted = std::min<std::size_t>(MostCursors, file_.components + 1);
  if (nearest->first < position && cursors_.size() < wanted)
  {
    return std::make_unique<Cursor>(*nearest->second);
  }
  return std::move(cursors_.extract(nearest).mapped());
}

std::unique_ptr<Decoder::Cursor> Decoder::CursorAt(std::uint64_t position)
{
  std::unique_ptr<Cursor> cursor = CursorBefore(position);
  std::vector<char> skipped(std::min<std::uint64_t>(position - cursor->position, 1 << 20));
  while (cursor->position < position)
  {
    const std::size_t count = std::min<std::uint64_t>(position - cursor->position, skipped.size());
    if (Continue(*cursor, skipped.data(), count) < count)
    {
      return nullptr;
    }
  }
  return cursor;
}

bool Decoder::HasSurplus()
{
  std::string rest(4096, '\0');
  if (file_.encoding == Encoding::Raw)
  {
    rest.resize(ReadSome(file_.StoredBytes(), rest.data(), rest.size()));
    return !rest.empty() && rest != "\n" && rest != "\r\n";
  }
  const std::unique_ptr<Cursor> cursor = CursorAt(file_.decodedBytesToSkip + file_.StoredBytes());
  if (!cursor)
  {
    RejectAsTruncated();
  }
  if (file_.encoding == Encoding::Text)
  {
    text_.clear();
    text_.seekg(static_cast<std::streamoff>(cursor->inputOffset));
    return !NextWord().empty();
  }
  rest.resize(Inflate(*cursor, rest.data(), rest.size()));
  std::string ignored(rest.empty() ? 0 : 1 << 20, '\0');
  while (Inflate(*cursor, ignored.data(), ignored.size()) > 0)
  {
  }
  if (!cursor->memberEnded)
  {
    RejectAsTruncated();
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

std::size_t Decoder::Continue(Cursor& cursor, char* target, std::size_t bytes)
{
  const std::size_t count = file_.encoding == Encoding::Gzip
    ? Inflate(cursor, target, bytes)
    : DispatchScalarType(
        file_.type, [&](auto zero) { return this->Parse(cursor, zero, target, bytes); });
  cursor.position += count;
  return count;
}

std::size_t Decoder::Inflate(Cursor& cursor, char* target, std::size_t bytes)
{
  z_stream& stream = cursor.stream;
  stream.avail_in = 0; // The cursors share one buffer.
  std::size_t done = 0;
  while (done < bytes)
  {
    if (stream.avail_in == 0)
    {
      JobScope::Pulse();
      compressed_.resize(std::size_t{ 1 } << 16);
      stream.next_in = reinterpret_cast<Bytef*>(compressed_.data());
      stream.avail_in = static_cast<uInt>(input_.Read(
        cursor.inputOffset, compressed_.data(), std::min(compressed_.size(), 256 + bytes - done)));
      cursor.inputOffset += stream.avail_in;
    }
    constexpr Bytef GzipMagic = 0x1f;
    if (cursor.memberEnded && (stream.avail_in == 0 || *stream.next_in != GzipMagic))
    {
      break;
    }
    if (cursor.memberEnded)
    {
      inflateReset(&stream); // Parallel compressors write several members.
    }
    const auto room = static_cast<uInt>(std::min<std::size_t>(bytes - done, 1 << 30));
    stream.next_out = reinterpret_cast<Bytef*>(target + done);
    stream.avail_out = room;
    const int status = inflate(&stream, Z_NO_FLUSH);
    done += room - stream.avail_out;
    cursor.memberEnded = status == Z_STREAM_END;
    if (status == Z_BUF_ERROR)
    {
      break;
    }
    if (status != Z_OK && !cursor.memberEnded)
    {
      throw FileError(Message("The gzip data of \"", file_.dataPath, "\" is damaged (",
        stream.msg != nullptr ? stream.msg : zError(status),
        "). Copy the file again, or correct its encoding."));
    }
  }
  cursor.inputOffset -= stream.avail_in;
  return done;
}

std::string Decoder::NextWord()
{
  std::string word;
  text_ >> std::setw(128) >> word;
  return word;
}

template <class T>
std::size_t Decoder::Parse(Cursor& cursor, T value, char* target, std::size_t bytes)
{
  text_.clear();
  text_.seekg(static_cast<std::streamoff>(cursor.inputOffset));
  for (std::size_t done = 0; done < bytes; done += sizeof(T))
  {
    JobScope::PulseAt(done);
    const std::string word = NextWord();
    if (word.empty())
    {
      cursor.inputOffset = input_.Size();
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
  cursor.inputOffset = text_.eof() ? input_.Size() : static_cast<std::uint64_t>(text_.tellg());
  return bytes;
}

}
