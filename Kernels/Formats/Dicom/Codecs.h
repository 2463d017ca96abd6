// Decompresses one frame. Each codec's own header is held against the file's before a pixel is
// made.
#pragma once

#include "Core/ScalarType.h"

#include <stdexcept>
#include <string>

namespace voxelcut::dicom
{

enum class Codec
{
  None,
  RunLengths,
  Jpeg,
  JpegLs,
  Jpeg2000
};

struct PixelForm
{
  int width = 0;
  int height = 0;
  int samples = 1;
  ScalarType type = ScalarType::UInt8; ///< Of the words that hold the samples.
  int bitsStored = 8;
  int lowBit = 0;
  bool planar = false;
  int swappedBytes = 1; ///< The width of the words whose byte order is not the host's.
  std::string photometric;
  Codec codec = Codec::None;

  std::size_t PixelCount() const { return static_cast<std::size_t>(width) * height; }
  std::size_t Bytes() const { return PixelCount() * samples * SizeOf(type); }
};

/// Says what is wrong, in lower case and without the file's name.
class CodecError : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};

/// Writes form.Bytes(), with the samples of a pixel side by side. Throws CodecError.
void Decompress(const std::string& stored, const PixelForm& form, std::byte* target);

/// For the codecs: throws CodecError unless a picture of this form fits the file's.
void CheckPicture(const PixelForm& form, std::size_t width, std::size_t height, std::size_t samples,
  std::size_t bits);

/// For the codecs: writes `count` values as the form's words, from word `first` on and `step`
/// apart.
template <class Value>
void StoreWords(const Value* values, std::size_t count, const PixelForm& form, std::byte* target,
  std::size_t first, std::size_t step)
{
  DispatchWidth(SizeOf(form.type),
    [&](auto zero)
    {
      auto* words = reinterpret_cast<decltype(zero)*>(target) + first;
      for (std::size_t i = 0; i < count; ++i)
      {
        words[i * step] = static_cast<decltype(zero)>(values[i]);
      }
    });
}

/// GDCM has a JPEG library for each depth.
template <int Bits>
void DecompressJpeg(const std::string& stored, const PixelForm& form, std::byte* target);
template <>
void DecompressJpeg<8>(const std::string& stored, const PixelForm& form, std::byte* target);
template <>
void DecompressJpeg<12>(const std::string& stored, const PixelForm& form, std::byte* target);
template <>
void DecompressJpeg<16>(const std::string& stored, const PixelForm& form, std::byte* target);

}
