#include "Formats/Decoder.h"

#include <vector>

namespace voxelcut
{
namespace
{

/// Returns how many of `bytes` bytes there were.
std::uint64_t Skip(Stream& stream, std::uint64_t bytes)
{
  std::vector<char> skipped(std::min<std::uint64_t>(bytes, 1 << 20));
  std::uint64_t done = 0;
  for (std::size_t count = 1; done < bytes && count > 0; done += count)
  {
    count = stream.Read(skipped.data(), std::min<std::uint64_t>(bytes - done, skipped.size()));
  }
  return done;
}

}

Decoder::Decoder(DataFile data, ScalarType type, std::size_t places)
  : data_(std::move(data))
  , input_(data_.path)
  , type_(type)
  , places_(std::min<std::size_t>(places, data_.encoding == Encoding::Bzip2 ? 16 : 1024))
{
}

void Decoder::Read(std::uint64_t offset, void* target, std::size_t bytes)
{
  if (ReadSome(offset, target, bytes) < bytes)
  {
    RejectAsTruncated(offset + bytes);
  }
}

std::size_t Decoder::ReadSome(std::uint64_t offset, void* target, std::size_t bytes)
{
  if (data_.encoding == Encoding::Raw)
  {
    return input_.Read(data_.offset + offset, target, bytes);
  }
  const std::uint64_t position = data_.decodedBytesToSkip + offset;
  std::unique_ptr<Stream> stream = StreamAt(position);
  if (!stream)
  {
    return 0;
  }
  const std::size_t count = stream->Read(static_cast<char*>(target), bytes);
  streams_[position + count] = std::move(stream);
  return count;
}

std::unique_ptr<Stream> Decoder::StreamAt(std::uint64_t position)
{
  const auto after = streams_.upper_bound(position);
  std::uint64_t start = 0;
  std::unique_ptr<Stream> stream;
  if (after == streams_.begin())
  {
    streams_.erase(
      streams_.size() > places_ ? std::prev(streams_.end()) : streams_.end(), streams_.end());
    stream = OpenStream(data_, input_, type_);
  }
  else
  {
    const auto nearest = std::prev(after);
    start = nearest->first;
    // One that a read leaps from stays behind, for when its own part goes on.
    stream = start < position && streams_.size() <= places_ ? nearest->second->Clone() : nullptr;
    stream = stream ? std::move(stream) : std::move(streams_.extract(nearest).mapped());
  }
  return Skip(*stream, position - start) == position - start ? std::move(stream) : nullptr;
}

bool Decoder::HasMoreThan(std::uint64_t bytes)
{
  if (data_.encoding == Encoding::Raw)
  {
    std::string rest(4, '\0');
    rest.resize(ReadSome(bytes, rest.data(), rest.size()));
    return IsSurplus(rest);
  }
  const std::unique_ptr<Stream> stream = StreamAt(data_.decodedBytesToSkip + bytes);
  if (!stream)
  {
    RejectAsTruncated(bytes);
  }
  return stream->HasSurplus();
}

std::uint64_t Decoder::Measure() const
{
  return Skip(*OpenStream(data_, input_, type_), UINT64_MAX);
}

void Decoder::RejectAsTruncated(std::uint64_t bytes) const
{
  throw FileError(
    Message("\"", data_.path, "\" is truncated: it ends before value ", bytes / SizeOf(type_),
      " of those that the header describes. Copy the file again, or correct its sizes and type."));
}

}
