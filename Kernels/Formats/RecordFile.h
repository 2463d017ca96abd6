// A file of records that several threads encode, while earlier ones are written.
#pragma once

#include "Core/JobScope.h"
#include "Core/Threads.h"
#include "Formats/Files.h"
#include "Formats/OutputFile.h"
#include "Formats/Text.h"

#include <array>
#include <charconv>
#include <vector>

namespace voxelcut
{

/// Each with a space after it, and with the fewest digits that read back the same.
template <class Number>
void PrintNumbers(std::string& text, const Number* numbers, std::size_t count)
{
  for (std::size_t i = 0; i < count; ++i)
  {
    char digits[32];
    text.append(digits, std::to_chars(digits, std::end(digits), +numbers[i]).ptr) += ' ';
  }
}

template <class Number, std::size_t Count>
void PrintLine(std::string& text, const std::array<Number, Count>& numbers)
{
  PrintNumbers(text, numbers.data(), Count);
  text.back() = '\n';
}

/// Appends records to a file. `encode(i, text)` appends record i, of any length.
template <class File, class Encode>
void EncodeText(File& file, std::size_t count, const Threads& threads, const Encode& encode)
{
  constexpr std::size_t PerPart = 1024;
  std::vector<std::string> parts(64);
  for (std::size_t first = 0; first < count; first += PerPart * parts.size())
  {
    threads.ForEach(parts.size(), 1,
      [&](std::size_t part)
      {
        parts[part].clear();
        for (std::size_t i = first + part * PerPart;
             i < std::min(count, first + (part + 1) * PerPart); ++i)
        {
          encode(i, parts[part]);
        }
      });
    for (const std::string& part : parts)
    {
      file.Append(part);
    }
  }
}

class RecordFile : public OutputFile
{
public:
  using OutputFile::OutputFile;

  void Append(const void* data, std::size_t bytes)
  {
    Write(size_, data, bytes);
    size_ += bytes;
  }

  void Append(const std::string& text) { Append(text.data(), text.size()); }

  void Append(const RecordFile& other)
  {
    const InputFile input(other.TemporaryPath());
    std::vector<char> buffer(std::size_t{ 4 } << 20);
    for (std::uint64_t done = 0; done < other.size_; done += buffer.size())
    {
      Append(buffer.data(), input.Read(done, buffer.data(), buffer.size()));
    }
  }

  /// `encode(i, record)` fills in record i.
  template <class Encode>
  void Append(
    std::size_t count, std::size_t recordBytes, const Threads& threads, const Encode& encode)
  {
    constexpr std::size_t Batch = std::size_t{ 1 } << 16;
    std::future<void> writing;
    for (std::size_t first = 0; first < count; first += Batch)
    {
      std::vector<char>& buffer = buffers_[first / Batch % 2];
      buffer.resize(std::min(Batch, count - first) * recordBytes);
      threads.ForEach(buffer.size() / recordBytes, 2048,
        [&](std::size_t i) { encode(first + i, &buffer[i * recordBytes]); });
      if (writing.valid())
      {
        JobScope::Await(writing);
      }
      writing = JobScope::Start([&] { Append(buffer.data(), buffer.size()); });
    }
    if (writing.valid())
    {
      JobScope::Await(writing);
    }
  }

  template <class Encode>
  void AppendText(std::size_t count, const Threads& threads, const Encode& encode)
  {
    EncodeText(*this, count, threads, encode);
  }

private:
  std::uint64_t size_ = 0;
  std::vector<char> buffers_[2];
};

}
