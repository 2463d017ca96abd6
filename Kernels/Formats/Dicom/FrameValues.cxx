#include "Formats/Dicom/FrameValues.h"

#include "Core/HostMemory.h"
#include "Formats/ArrayFile.h"
#include "Formats/Decoder.h"

#include <cmath>

namespace voxelcut::dicom
{
namespace
{

bool IsReal(ScalarType type)
{
  return type >= ScalarType::Float32;
}

bool IsSigned(ScalarType type)
{
  return DispatchScalarType(type, [](auto zero) { return std::is_signed_v<decltype(zero)>; });
}

void ReadPlain(const Slice& slice, std::byte* words)
{
  const PixelForm& form = slice.file->form;
  const std::size_t width = SizeOf(form.type);
  const std::uint64_t offset = slice.frame->spans[0].offset;
  Decoder decoder(slice.file->data);
  if (!form.planar && form.swappedBytes == 1)
  {
    decoder.Read(offset, words, form.Bytes());
    return;
  }
  // A frame of bytes may start or end within a swapped word.
  const std::size_t before = (offset - slice.file->frames[0].spans[0].offset) % form.swappedBytes;
  const std::size_t count = (before + form.Bytes() + form.swappedBytes - 1) / form.swappedBytes;
  const Block stored = HostBlock(count * form.swappedBytes);
  decoder.Read(offset - before, stored.get(), count * form.swappedBytes);
  SwapBytes(stored.get(), count, form.swappedBytes);
  if (!form.planar)
  {
    std::memcpy(words, stored.get() + before, form.Bytes());
  }
  for (std::size_t i = 0; form.planar && i < form.Bytes() / width; ++i)
  {
    const std::size_t place = i % form.PixelCount() * form.samples + i / form.PixelCount();
    std::memcpy(words + place * width, stored.get() + before + i * width, width);
  }
}

void ReadCompressed(const Slice& slice, std::byte* words)
{
  Decoder decoder(slice.file->data);
  std::string stored;
  for (const Span& span : slice.frame->spans)
  {
    stored.resize(stored.size() + span.bytes);
    decoder.Read(span.offset, &stored[stored.size() - span.bytes], span.bytes);
  }
  try
  {
    Decompress(stored, slice.file->form, words);
  }
  catch (const CodecError& error)
  {
    RejectAsDamaged(slice.file->data.path, error.what());
  }
}

/// The other bits of a word may hold an overlay, or lack the sign.
template <class Word>
void KeepStoredBits(Word* words, std::size_t count, const PixelForm& form)
{
  if constexpr (std::is_integral_v<Word>)
  {
    const int spare = 8 * static_cast<int>(sizeof(Word)) - form.bitsStored;
    const int above = spare - form.lowBit;
    for (std::size_t i = 0, end = spare > 0 ? count : 0; i < end; ++i)
    {
      const auto raised =
        static_cast<Word>(static_cast<std::make_unsigned_t<Word>>(words[i]) << above);
      words[i] = static_cast<Word>(raised >> spare);
    }
  }
}

void LumaToRgb(std::uint8_t* pixel, std::size_t count)
{
  const auto clamped = [](double v)
  { return static_cast<std::uint8_t>(std::lround(std::clamp(v, 0.0, 255.0))); };
  for (const std::uint8_t* end = pixel + 3 * count; pixel < end; pixel += 3)
  {
    const double luma = pixel[0];
    const double blue = pixel[1] - 128.0;
    const double red = pixel[2] - 128.0;
    pixel[0] = clamped(luma + 1.402 * red);
    pixel[1] = clamped(luma - 0.344136 * blue - 0.714136 * red);
    pixel[2] = clamped(luma + 1.772 * blue);
  }
}

template <class Word, class Value>
void Rescale(const Word* words, std::size_t count, const Frame& frame, Value* values)
{
  if constexpr (std::is_integral_v<Value>)
  {
    std::transform(words, words + count, values,
      [offset = static_cast<std::int32_t>(frame.intercept)](Word word)
      { return static_cast<Value>(static_cast<std::int32_t>(word) + offset); });
  }
  else
  {
    std::transform(words, words + count, values,
      [slope = frame.slope, intercept = frame.intercept](Word word)
      { return static_cast<Value>(static_cast<double>(word) * slope + intercept); });
  }
}

}

ScalarType TypeOfValues(const std::vector<Slice>& slices)
{
  bool unchanged = true;
  bool whole = true;
  bool fitsSingle = true;
  double low = 0;
  double high = 0;
  for (const auto& [file, frame] : slices)
  {
    const ScalarType type = file->form.type;
    unchanged =
      unchanged && frame->slope == 1 && frame->intercept == 0 && type == slices[0].file->form.type;
    whole = whole && !IsReal(type) && frame->slope == 1 &&
      frame->intercept == std::floor(frame->intercept);
    fitsSingle = fitsSingle && (SizeOf(type) < 4 || type == ScalarType::Float32);
    const double span = std::ldexp(1.0, file->form.bitsStored);
    const double least = frame->intercept - (IsSigned(type) ? span / 2 : 0);
    low = std::min(low, least);
    high = std::max(high, least + span - 1);
  }
  return unchanged                                            ? slices[0].file->form.type
    : whole && low >= INT16_MIN && high <= INT16_MAX          ? ScalarType::Int16
    : whole && fitsSingle && low >= -0x1p30 && high <= 0x1p30 ? ScalarType::Int32
    : fitsSingle                                              ? ScalarType::Float32
                                                              : ScalarType::Float64;
}

void ReadValues(const Slice& slice, ScalarType type, std::byte* target)
{
  const PixelForm& form = slice.file->form;
  const bool unchanged =
    type == form.type && slice.frame->slope == 1 && slice.frame->intercept == 0;
  const Block spare = HostBlock(unchanged ? 0 : form.Bytes());
  std::byte* stored = unchanged ? target : spare.get();
  form.codec == Codec::None ? ReadPlain(slice, stored) : ReadCompressed(slice, stored);
  if (form.photometric.rfind("YBR_FULL", 0) == 0 && form.samples == 3 && SizeOf(form.type) == 1)
  {
    LumaToRgb(reinterpret_cast<std::uint8_t*>(stored), form.PixelCount());
  }
  DispatchScalarType(form.type,
    [&](auto zero)
    {
      auto* words = reinterpret_cast<decltype(zero)*>(stored);
      const std::size_t count = form.PixelCount() * form.samples;
      KeepStoredBits(words, count, form);
      const auto rescale = [&](auto value)
      {
        if (!unchanged && type == ScalarTypeOf<decltype(value)>())
        {
          Rescale(words, count, *slice.frame, reinterpret_cast<decltype(value)*>(target));
        }
      };
      rescale(std::int16_t());
      rescale(std::int32_t());
      rescale(float());
      rescale(double());
    });
}

}
