// One open TIFF file, through libtiff, with its complaints turned into FileErrors.
#pragma once

#include "Formats/Files.h"
#include "Formats/Scan.h"

#include <tiffio.h>

namespace voxelcut
{

/// The form of one page's samples.
struct TiffPage
{
  enum class Shading
  {
    Plain,
    ZeroIsWhite,
    GreyPalette,
    ColourPalette
  };

  int width = 0;
  int height = 0;
  int samples = 1;
  int bits = 8;
  ScalarType type = ScalarType::UInt8; ///< Once decoded.
  Shading shading = Shading::Plain;
  int orientation = 0;                ///< 0 if the page has no such tag.
  std::array<double, 2> resolution{}; ///< The same.
  int resolutionUnit = RESUNIT_INCH;

  std::size_t Bytes() const { return VoxelCount({ width, height, samples }) * SizeOf(type); }
  std::string Text() const;
};

/// SAMPLEFORMAT_IEEEFP, SAMPLEFORMAT_INT or SAMPLEFORMAT_UINT.
int SampleFormatOf(ScalarType type);

class TiffFile
{
public:
  /// `mode` is that of TIFFOpen. Reading starts at the first page.
  explicit TiffFile(const std::string& path, const char* mode = "rm");
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  TIFF* Handle() const { return tiff_.get(); }
  const std::string& Complaint() const { return complaint_; }

  /// The tag's value, or its default, or else `fallback`.
  template <class T>
  T Tag(std::uint32_t tag, T fallback = {}) const
  {
    TIFFGetFieldDefaulted(Handle(), tag, &fallback);
    return fallback;
  }

  bool HasPrivateTag(std::uint32_t tag) const;

  /// A tag of one 16-bit number as it is stored. libtiff drops values that it does not know.
  int StoredShort(std::uint16_t tag, int fallback) const;

  /// Moves on, or returns false at the last page.
  bool NextPage();
  std::uint64_t PageOffset() const { return TIFFCurrentDirOffset(Handle()); }
  void GoToPage(std::uint64_t offset);

  /// Refuses samples that cannot be read, and a page that claims more than the file can hold.
  TiffPage Page() const;

  /// Writes Page().Bytes(), with the samples of a pixel side by side.
  void ReadPage(std::byte* target);

  /// Turns the indices that ReadPage wrote into greys, if the page has a palette of those.
  void ApplyGreyPalette(std::byte* samples) const;

  [[noreturn]] void RejectAsDamaged(const std::string& sign) const;

private:
  std::uint64_t StoredNumber(std::uint64_t offset, std::size_t bytes) const;
  void CheckDirectory() const;
  TiffPage::Shading ReadShading(int bits) const;
  void CheckStorage(const TiffPage& page) const;

  std::string path_;
  InputFile input_;
  bool lostTag_ = false;
  std::string complaint_; // libtiff's first error.
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{ nullptr, TIFFClose };
};

}
