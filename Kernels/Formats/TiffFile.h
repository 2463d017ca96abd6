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
  int width = 0;
  int height = 0;
  int samples = 1;
  int bits = 8;
  ScalarType type = ScalarType::UInt8; ///< Once decoded.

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

  /// Moves on, or returns false at the last page.
  bool NextPage();
  std::uint64_t PageOffset() const { return TIFFCurrentDirOffset(Handle()); }
  void GoToPage(std::uint64_t offset);

  /// Refuses samples that cannot be read, and a page that claims more than the file can hold.
  TiffPage Page() const;

  /// Writes Page().Bytes(), with the samples of a pixel side by side.
  void ReadPage(std::byte* target);

  [[noreturn]] void RejectAsDamaged(const std::string& sign) const;

private:
  void CheckDirectory() const;
  void CheckStorage(const TiffPage& page) const;

  std::string path_;
  InputFile input_;
  bool lostTag_ = false;
  std::string complaint_; // libtiff's first error.
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{ nullptr, TIFFClose };
};

}
