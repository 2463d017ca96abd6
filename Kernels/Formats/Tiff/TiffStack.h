// The pages of one TIFF file, or of the files that its description names, as slices, channels and
// frames.
#pragma once

#include "Formats/Tiff/TiffDescription.h"
#include "Formats/Tiff/TiffPages.h"

namespace voxelcut
{

/// Its methods throw FileError.
class TiffStack
{
public:
  /// `asSlices` is that of ScanOptions.
  explicit TiffStack(const std::string& path, bool asSlices = false);

  const std::vector<std::string>& Paths() const { return pages_.Paths(); }
  ScanLayout Layout() const;
  bool IsOneSlice() const;

  /// Of a slice that carries the description of the stack that it came from. Otherwise 0.
  int StatedSlices() const { return statedSlices_; }
  [[noreturn]] void RefusePageCount() const;

  /// All that slices of one series must have in common, in words.
  std::string Form() const;
  /// Throws unless it can be a slice beside `first`.
  void CheckAgainst(const TiffStack& first) const;

  /// Several threads may call it at once.
  void ReadSlice(int z, int time, std::byte* slice);

private:
  std::vector<std::uint64_t> FindPages(TiffFile& file);
  void MatchPagesToAxes(TiffFile& file, const std::vector<std::uint64_t>& offsets);
  bool FollowOmeBlocks();
  bool FindContiguousSamples(TiffFile& file);
  void CheckPage(const TiffFile& file, const TiffPages::Place& place) const;
  void ReadPage(std::size_t number, std::byte* target);
  const Calibration& CalibrationInForce() const;
  ScalarType SampleType() const;

  std::string path_;
  TiffPage page_;
  TiffDescription description_;
  TiffPages pages_;
  std::vector<TiffPages::Place> planes_;
  int statedSlices_ = 0;
  std::uint64_t contiguousFrom_ = 0; // Not 0 if all pages' samples follow those of the first.
  bool swapsBytes_ = false;
  std::once_flag tabled_;
  std::vector<float> calibrated_; // By stored number.
};

}
