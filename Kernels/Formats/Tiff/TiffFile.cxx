#include "Formats/Tiff/TiffFile.h"

#include "Core/HostMemory.h"
#include "Formats/Streams.h"

#include <cstdarg>

namespace voxelcut
{
namespace
{

int KeepFirst(
  TIFF* /*tiff*/, void* complaint, const char* /*module*/, const char* format, va_list arguments)
{
  char text[200];
  std::vsnprintf(text, sizeof(text), format, arguments);
  std::string& kept = *static_cast<std::string*>(complaint);
  kept = kept.empty() ? text : kept;
  return 1;
}

/// Scanners add private tags, which libtiff warns of. A tag past the end is only a warning too.
int NoteLostTag(
  TIFF* /*tiff*/, void* lost, const char* /*module*/, const char* format, va_list /*arguments*/)
{
  *static_cast<bool*>(lost) |= std::strstr(format, "IO error") != nullptr;
  return 1;
}

/// The most that a stored byte can grow to. Other codecs have no useful bound, but must have one.
double BestRatio(int compression)
{
  switch (compression)
  {
    case COMPRESSION_NONE:
      return 1;
    case COMPRESSION_PACKBITS:
      return 64;
    case COMPRESSION_DEFLATE:
    case COMPRESSION_ADOBE_DEFLATE:
      return BestDeflateRatio;
    case COMPRESSION_LZW:
      return 4096;
    default:
      return 0x1p17;
  }
}

/// A strip or a tile of one plane, or of all.
struct Piece
{
  std::size_t x, y, columns, rows;
  std::size_t firstSample, samples;
  std::size_t rowBytes;
};

/// Copies a piece to its place, and widens samples that fill no whole bytes.
void Place(const TiffPage& page, const Piece& piece, const std::byte* stored, std::byte* target)
{
  const std::size_t width = SizeOf(page.type);
  const auto bits = static_cast<std::size_t>(page.bits);
  const auto pixelSamples = static_cast<std::size_t>(page.samples);
  for (std::size_t row = 0; row < piece.rows; ++row, stored += piece.rowBytes)
  {
    std::byte* to = target +
      (((piece.y + row) * page.width + piece.x) * pixelSamples + piece.firstSample) * width;
    const std::size_t count = piece.columns * piece.samples;
    if (bits == 8 * width && piece.samples == pixelSamples)
    {
      std::memcpy(to, stored, count * width);
      continue;
    }
    const std::size_t step = width * pixelSamples / piece.samples;
    for (std::size_t i = 0; i < count; ++i, to += step)
    {
      if (bits == 8 * width)
      {
        std::memcpy(to, stored + i * width, width);
        continue;
      }
      unsigned value = 0;
      for (std::size_t bit = i * bits; bit < (i + 1) * bits; ++bit)
      {
        value = value << 1 | (std::to_integer<unsigned>(stored[bit / 8]) >> (7 - bit % 8) & 1U);
      }
      const auto word = static_cast<std::uint16_t>(value);
      const auto byte = static_cast<std::uint8_t>(value);
      std::memcpy(to, width == 2 ? static_cast<const void*>(&word) : &byte, width);
    }
  }
}

}

int SampleFormatOf(ScalarType type)
{
  return DispatchScalarType(type,
    [](auto zero)
    {
      using T = decltype(zero);
      return std::is_floating_point_v<T> ? SAMPLEFORMAT_IEEEFP
        : std::is_signed_v<T>            ? SAMPLEFORMAT_INT
                                         : SAMPLEFORMAT_UINT;
    });
}

std::string TiffPage::Text() const
{
  const int format = SampleFormatOf(type);
  return Message(width, " x ", height, " pixels of ", samples > 1 ? Message(samples, " x ") : "",
    bits, "-bit ",
    format == SAMPLEFORMAT_IEEEFP  ? "reals"
      : format == SAMPLEFORMAT_INT ? "signed integers"
                                   : "unsigned integers",
    shading == Shading::ZeroIsWhite       ? " with zero as white"
      : shading == Shading::ColourPalette ? " with a palette of colours"
                                          : "");
}

TiffFile::TiffFile(const std::string& path, const char* mode)
  : path_(path)
  , input_(path)
{
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(
    TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), KeepFirst, &complaint_);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), NoteLostTag, &lostTag_);
  tiff_.reset(TIFFOpenExt(path.c_str(), mode, options.get()));
  if (!tiff_)
  {
    RejectAsDamaged("it is no TIFF");
  }
  complaint_.clear();
}

bool TiffFile::NextPage()
{
  if (TIFFLastDirectory(Handle()) != 0)
  {
    return false;
  }
  if (TIFFReadDirectory(Handle()) == 0)
  {
    RejectAsDamaged("a page is missing");
  }
  return true;
}

void TiffFile::GoToPage(std::uint64_t offset)
{
  if (offset != PageOffset() && TIFFSetSubDirectory(Handle(), offset) == 0)
  {
    RejectAsDamaged("a page is missing");
  }
}

std::uint64_t TiffFile::StoredNumber(std::uint64_t offset, std::size_t bytes) const
{
  unsigned char stored[8] = {};
  input_.Read(offset, stored, bytes);
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < bytes; ++i)
  {
    number = number << 8 | stored[TIFFIsBigEndian(Handle()) != 0 ? i : bytes - 1 - i];
  }
  return number;
}

bool TiffFile::HasPrivateTag(std::uint32_t tag) const
{
  for (int i = 0; i < TIFFGetTagListCount(Handle()); ++i)
  {
    if (TIFFGetTagListEntry(Handle(), i) == tag)
    {
      return true;
    }
  }
  return false;
}

int TiffFile::StoredShort(std::uint16_t tag, int fallback) const
{
  const bool big = TIFFIsBigTIFF(Handle()) != 0;
  const std::uint64_t entries = StoredNumber(PageOffset(), big ? 8 : 2);
  for (std::uint64_t i = 0; i < std::min<std::uint64_t>(entries, UINT16_MAX); ++i)
  {
    const std::uint64_t entry = PageOffset() + (big ? 8 + 20 * i : 2 + 12 * i);
    if (StoredNumber(entry, 2) == tag && StoredNumber(entry + 2, 2) == TIFF_SHORT)
    {
      return static_cast<int>(StoredNumber(entry + (big ? 12 : 8), 2));
    }
  }
  return fallback;
}

TiffPage::Shading TiffFile::ReadShading(int bits) const
{
  using Shading = TiffPage::Shading;
  const int photometric = Tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  std::uint16_t* red = nullptr;
  std::uint16_t* green = nullptr;
  std::uint16_t* blue = nullptr;
  if (photometric != PHOTOMETRIC_PALETTE || bits > 16 ||
    TIFFGetField(Handle(), TIFFTAG_COLORMAP, &red, &green, &blue) == 0)
  {
    return photometric == PHOTOMETRIC_MINISWHITE ? Shading::ZeroIsWhite : Shading::Plain;
  }
  const bool isGrey =
    std::equal(red, red + (1 << bits), green) && std::equal(red, red + (1 << bits), blue);
  return isGrey ? Shading::GreyPalette : Shading::ColourPalette;
}

void TiffFile::ApplyGreyPalette(std::byte* samples) const
{
  const TiffPage page = Page();
  if (page.shading != TiffPage::Shading::GreyPalette)
  {
    return;
  }
  std::uint16_t* greys = nullptr;
  TIFFGetField(Handle(), TIFFTAG_COLORMAP, &greys, &greys, &greys);
  // Entries have 16 bits, but some writers put 8-bit greys into the low ones.
  const int shift =
    page.bits <= 8 && *std::max_element(greys, greys + (1 << page.bits)) > 255 ? 8 : 0;
  const auto apply = [&](auto* indices)
  {
    using Index = std::remove_pointer_t<decltype(indices)>;
    const std::size_t count = page.Bytes() / sizeof(Index);
    std::transform(indices, indices + count, indices,
      [&](Index index) { return static_cast<Index>(greys[index] >> shift); });
  };
  page.bits <= 8 ? apply(reinterpret_cast<std::uint8_t*>(samples))
                 : apply(reinterpret_cast<std::uint16_t*>(samples));
}

/// libtiff takes a directory that ends before its link to the next for the last.
void TiffFile::CheckDirectory() const
{
  const bool big = TIFFIsBigTIFF(Handle()) != 0;
  const auto entries = static_cast<double>(StoredNumber(PageOffset(), big ? 8 : 2));
  if (lostTag_ ||
    (big ? 16 + 20 * entries : 6 + 12 * entries) >
      static_cast<double>(input_.Size() - PageOffset()))
  {
    RejectAsDamaged("some tags lie past its end");
  }
}

TiffPage TiffFile::Page() const
{
  CheckDirectory();
  const auto side = [&](std::uint32_t tag)
  { return static_cast<int>(std::min<std::uint32_t>(Tag<std::uint32_t>(tag), INT32_MAX)); };
  TiffPage page = { side(TIFFTAG_IMAGEWIDTH), side(TIFFTAG_IMAGELENGTH),
    Tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL), Tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) };
  const int format = Tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  const int compression = Tag<std::uint16_t>(TIFFTAG_COMPRESSION);
  const int widthStep = page.bits <= 8 ? 0 : page.bits <= 16 ? 1 : page.bits <= 32 ? 2 : 3;
  const bool whole = page.bits == 8 << widthStep;
  const bool isUnsigned = format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID;
  const bool real = format == SAMPLEFORMAT_IEEEFP;
  const auto refuse = [&](const std::string& what)
  {
    throw FileError(Message("\"", path_, "\" has ", what,
      ". Save it in flat pages, as grey or RGB of 1, 8, 16 or 32 bits, with LZW, Deflate or no "
      "compression."));
  };
  if (!(isUnsigned ? whole || (page.bits >= 1 && page.bits < 16)
                   : whole && (format == SAMPLEFORMAT_INT || (real && page.bits >= 32))))
  {
    refuse(Message(page.bits, "-bit samples of format ", format));
  }
  if (TIFFIsCODECConfigured(static_cast<std::uint16_t>(compression)) == 0 ||
    compression == COMPRESSION_OJPEG)
  {
    refuse(Message("the compression ", compression));
  }
  if (Tag<std::uint32_t>(TIFFTAG_IMAGEDEPTH, 1) != 1)
  {
    refuse("a page with depth");
  }
  if (Tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR &&
    (compression != COMPRESSION_JPEG ||
      TIFFSetField(Handle(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB) == 0))
  {
    refuse("YCbCr colours");
  }
  page.type = static_cast<ScalarType>(real ? 6 + widthStep : 2 * widthStep + (isUnsigned ? 1 : 0));
  page.shading = ReadShading(page.bits);
  std::uint16_t orientation = 0;
  TIFFGetField(Handle(), TIFFTAG_ORIENTATION, &orientation);
  page.orientation = orientation;
  const float across = Tag<float>(TIFFTAG_XRESOLUTION);
  page.resolution = { across, Tag<float>(TIFFTAG_YRESOLUTION, across) };
  page.resolutionUnit = Tag<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT);
  CheckStorage(page);
  return page;
}

void TiffFile::CheckStorage(const TiffPage& page) const
{
  const bool tiled = TIFFIsTiled(Handle()) != 0;
  const std::uint32_t pieces = tiled ? TIFFNumberOfTiles(Handle()) : TIFFNumberOfStrips(Handle());
  const double ratio = BestRatio(Tag<std::uint16_t>(TIFFTAG_COMPRESSION));
  const double claimed = std::max(0.125 * page.bits * page.width * page.height * page.samples,
    tiled ? static_cast<double>(TIFFTileSize64(Handle())) : 0);
  if (claimed > ratio * static_cast<double>(input_.Size()) || pieces > input_.Size())
  {
    RejectAsDamaged(Message("its ", input_.Size(), " bytes cannot hold ", page.Text()));
  }
  for (std::uint32_t i = 0; i < pieces; ++i)
  {
    const std::uint64_t offset = TIFFGetStrileOffset(Handle(), i);
    if (offset == 0 || offset > input_.Size() ||
      TIFFGetStrileByteCount(Handle(), i) > input_.Size() - offset)
    {
      RejectAsDamaged("some samples lie past its end");
    }
  }
}

void TiffFile::ReadPage(std::byte* target)
{
  const TiffPage page = Page();
  const bool tiled = TIFFIsTiled(Handle()) != 0;
  const bool planar = Tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const auto width = static_cast<std::size_t>(page.width);
  const auto height = static_cast<std::size_t>(page.height);
  const std::size_t columns = tiled ? Tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
  const std::size_t rows = Tag<std::uint32_t>(tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
  const std::size_t samples = planar ? 1 : page.samples;
  const std::size_t rowBytes = (columns * samples * page.bits + 7) / 8;
  if (columns == 0 || rows == 0)
  {
    RejectAsDamaged("its strips or tiles are empty");
  }
  const bool inPlace = !tiled && rowBytes * height == page.Bytes() && page.bits % 8 == 0;
  const Block spare = HostBlock(inPlace ? 0 : rowBytes * (tiled ? rows : std::min(rows, height)));
  std::uint32_t number = 0;
  for (std::size_t first = 0; first < static_cast<std::size_t>(page.samples); first += samples)
  {
    for (std::size_t y = 0; y < height; y += rows)
    {
      for (std::size_t x = 0; x < width; x += columns, ++number)
      {
        const Piece piece = { x, y, std::min(columns, width - x), std::min(rows, height - y), first,
          samples, rowBytes };
        std::byte* stored = inPlace ? target + y * rowBytes : spare.get();
        const auto bytes = static_cast<tmsize_t>(rowBytes * (tiled ? rows : piece.rows));
        if ((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(Handle(), number, stored, bytes) !=
          bytes)
        {
          RejectAsDamaged("samples are missing");
        }
        if (!inPlace)
        {
          Place(page, piece, stored, target);
        }
      }
    }
  }
}

void TiffFile::RejectAsDamaged(const std::string& sign) const
{
  throw FileError(Message("\"", path_, "\" is truncated or damaged: ", sign,
    complaint_.empty() ? "" : " (" + complaint_ + ")", ". Copy the file again."));
}

}
