// What a TIFF's tags and description say about the axes of its pages and the size of its voxels.
#pragma once

#include "Formats/Tiff/Calibration.h"
#include "Formats/Tiff/TiffFile.h"

namespace voxelcut
{

/// In a description that VoxelCut wrote: three rows of the map from indices to the world.
constexpr const char* PlaceKey = "voxelcut_lps_mm";

struct TiffDescription
{
  struct Axis
  {
    int count = 1;
    std::size_t pageStep = 0;
  };

  /// Whether the axes were given. If not, each page is a slice.
  bool hasAxes = false;
  bool fromImageJ = false;
  bool mayLackDirectories = false; ///< All samples may follow those of the first page.
  bool mayBeAppendedTo = false;
  bool statesSliceDistance = false;
  Axis channels, slices, frames;
  double frameInterval = 1;
  std::array<double, 3> spacing{}; ///< In millimetres; 0 where unknown.
  double unit = 1;                 ///< The file's, in millimetres.
  std::optional<Geometry> place;
  Calibration calibration;
  std::vector<OmeImage::Block> omeBlocks;
  std::vector<Note> notes;
  std::string extra; ///< As in a ScanLayout.

  double Pages() const { return static_cast<double>(channels.count) * slices.count * frames.count; }

  /// Bio-Formats counts the samples of an RGB page among the channels.
  void CountSamplesAsChannels(int samples);

  /// Lengthens the slowest axis to this many pages, if `next` describes a block that goes on there.
  bool Append(const TiffDescription& next, std::size_t pages);

  /// Makes slices of a single slice's frames or channels, if asked to or if they can only be that.
  void TakeForSlices(bool asked);
};

/// Reads the current page's tags, and a description by ImageJ, OME or tifffile. Throws FileError.
TiffDescription DescribeTiff(const TiffFile& file, const std::string& path);

}
