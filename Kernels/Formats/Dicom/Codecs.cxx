#include "Formats/Dicom/Codecs.h"

#include "Core/Errors.h"

#include <charls/charls.h>
#include <openjpeg.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

namespace voxelcut::dicom
{
namespace
{

/// A segment holds one byte of one sample, for all pixels. The highest byte comes first.
void ExpandRunLengths(const std::string& stored, const PixelForm& form, std::byte* target)
{
  const std::size_t width = SizeOf(form.type);
  const std::size_t segments = width * form.samples;
  std::array<std::uint32_t, 16> header{};
  std::memcpy(header.data(), stored.data(), std::min(sizeof(header), stored.size()));
  if (header[0] != segments || segments >= header.size())
  {
    throw CodecError("its run lengths have the wrong number of segments");
  }
  for (std::size_t segment = 0; segment < segments; ++segment)
  {
    const std::size_t end =
      std::min<std::size_t>(stored.size(), segment + 1 < segments ? header[segment + 2] : SIZE_MAX);
    std::byte* bytes = target + segment / width * width + (width - 1 - segment % width);
    std::size_t done = 0;
    for (std::size_t at = header[segment + 1]; done < form.PixelCount();)
    {
      const int code = at < end ? static_cast<unsigned char>(stored[at++]) : 0;
      const bool repeats = code > 128;
      const std::size_t run = code == 128 ? 0 : repeats ? 257 - code : code + 1;
      if (at + (repeats ? 1 : run) > end)
      {
        throw CodecError("its run lengths end early");
      }
      for (std::size_t i = 0; i < run && done < form.PixelCount(); ++i)
      {
        bytes[segments * done++] = static_cast<std::byte>(stored[repeats ? at : at + i]);
      }
      at += repeats ? 1 : run;
    }
  }
}

/// That of the first frame header, or 0.
int JpegPrecision(const std::string& stored)
{
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(stored[i]); };
  for (std::size_t at = 2; at + 4 < stored.size() && byte(at) == 0xff;)
  {
    const int marker = byte(at + 1);
    if (marker >= 0xc0 && marker <= 0xc3)
    {
      return byte(at + 4);
    }
    at += marker == 0xff ? 1 : 2 + 256 * byte(at + 2) + byte(at + 3);
  }
  return 0;
}

template <class Sample>
void DecodeJpegLs(const charls::jpegls_decoder& decoder, const PixelForm& form, std::byte* target)
{
  std::vector<Sample> samples(form.PixelCount() * form.samples);
  decoder.decode(samples);
  const std::size_t planes =
    decoder.interleave_mode() == charls::interleave_mode::none ? form.samples : 1;
  const std::size_t count = samples.size() / planes;
  for (std::size_t plane = 0; plane < planes; ++plane)
  {
    StoreWords(&samples[plane * count], count, form, target, plane, planes);
  }
}

void DecompressJpegLs(const std::string& stored, const PixelForm& form, std::byte* target)
{
  try
  {
    // CharLS takes seconds to give up on data without the marker that ends it.
    const std::string ended = stored + "\xff\xd9";
    const charls::jpegls_decoder decoder(ended, true);
    const charls::frame_info& frame = decoder.frame_info();
    CheckPicture(form, frame.width, frame.height, frame.component_count, frame.bits_per_sample);
    frame.bits_per_sample <= 8 ? DecodeJpegLs<std::uint8_t>(decoder, form, target)
                               : DecodeJpegLs<std::uint16_t>(decoder, form, target);
  }
  catch (const charls::jpegls_error& error)
  {
    throw CodecError(Message("JPEG-LS reports \"", error.what(), "\""));
  }
}

using OpenJpegStream = std::unique_ptr<opj_stream_t, void (*)(opj_stream_t*)>;

struct Cursor
{
  const std::string& bytes;
  std::size_t position = 0;
};

OpenJpegStream StreamOf(Cursor& cursor)
{
  OpenJpegStream stream(opj_stream_create(1 << 16, OPJ_TRUE), opj_stream_destroy);
  if (!stream)
  {
    throw std::bad_alloc();
  }
  opj_stream_set_user_data(stream.get(), &cursor, nullptr);
  opj_stream_set_user_data_length(stream.get(), cursor.bytes.size());
  opj_stream_set_read_function(stream.get(),
    [](void* target, OPJ_SIZE_T count, void* data)
    {
      auto& [bytes, position] = *static_cast<Cursor*>(data);
      count = position < bytes.size() ? bytes.copy(static_cast<char*>(target), count, position) : 0;
      position += count;
      return count > 0 ? count : static_cast<OPJ_SIZE_T>(-1);
    });
  opj_stream_set_skip_function(stream.get(),
    [](OPJ_OFF_T count, void* data)
    {
      static_cast<Cursor*>(data)->position += count;
      return count;
    });
  opj_stream_set_seek_function(stream.get(),
    [](OPJ_OFF_T position, void* data)
    {
      static_cast<Cursor*>(data)->position = position;
      return OPJ_TRUE;
    });
  return stream;
}

void DecompressJpeg2000(const std::string& stored, const PixelForm& form, std::byte* target)
{
  const bool isBare = stored.rfind("\xff\x4f", 0) == 0;
  const std::unique_ptr<opj_codec_t, void (*)(opj_codec_t*)> codec(
    opj_create_decompress(isBare ? OPJ_CODEC_J2K : OPJ_CODEC_JP2), opj_destroy_codec);
  Cursor cursor = { stored };
  const OpenJpegStream stream = StreamOf(cursor);
  opj_dparameters_t parameters;
  opj_set_default_decoder_parameters(&parameters);
  opj_image_t* image = nullptr;
  const bool hasHeader = opj_setup_decoder(codec.get(), &parameters) != 0 &&
    opj_read_header(stream.get(), codec.get(), &image) != 0;
  const std::unique_ptr<opj_image_t, void (*)(opj_image_t*)> owner(image, opj_image_destroy);
  const auto check = [&](bool succeeded)
  {
    if (!succeeded)
    {
      throw CodecError("its JPEG 2000 data cannot be decoded");
    }
    std::for_each(image->comps, image->comps + image->numcomps,
      [&](const opj_image_comp_t& c) { CheckPicture(form, c.w, c.h, image->numcomps, c.prec); });
  };
  check(hasHeader);
  check(opj_decode(codec.get(), stream.get(), image) != 0 && image->numcomps > 0 &&
    std::all_of(image->comps, image->comps + image->numcomps,
      [](const opj_image_comp_t& c) { return c.data != nullptr; }));
  for (std::size_t i = 0; i < image->numcomps; ++i)
  {
    StoreWords(image->comps[i].data, form.PixelCount(), form, target, i, image->numcomps);
  }
}

}

void CheckPicture(const PixelForm& form, std::size_t width, std::size_t height, std::size_t samples,
  std::size_t bits)
{
  const auto is = [](std::size_t found, int wanted)
  { return found == static_cast<std::size_t>(wanted); };
  if (!is(width, form.width) || !is(height, form.height) || !is(samples, form.samples) ||
    bits > 8 * SizeOf(form.type))
  {
    throw CodecError("its compressed picture has another size or depth than its header gives");
  }
}

void Decompress(const std::string& stored, const PixelForm& form, std::byte* target)
{
  const int precision = form.codec == Codec::Jpeg ? JpegPrecision(stored) : 0;
  const auto decompress = form.codec == Codec::RunLengths ? ExpandRunLengths
    : form.codec == Codec::JpegLs                         ? DecompressJpegLs
    : form.codec == Codec::Jpeg2000                       ? DecompressJpeg2000
    : precision <= 8                                      ? DecompressJpeg<8>
    : precision <= 12                                     ? DecompressJpeg<12>
                                                          : DecompressJpeg<16>;
  decompress(stored, form, target);
}

}
