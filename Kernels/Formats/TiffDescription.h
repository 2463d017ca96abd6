// What a TIFF's tags and description say about the axes of its pages and the size of its voxels.
#pragma once

#include "Formats/TiffFile.h"

namespace voxelcut
{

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
  Axis channels, slices, frames;
  double frameInterval = 1;
  std::array<double, 3> spacing{}; ///< In millimetres; 0 where unknown.
  double intercept = 0;            ///< ImageJ stores signed 16-bit samples with an offset.
  std::vector<Note> notes;

  double Pages() const { return static_cast<double>(channels.count) * slices.count * frames.count; }
};

/// Reads the current page's tags, and a description by ImageJ, OME or tifffile. Throws FileError.
TiffDescription DescribeTiff(const TiffFile& file, const std::string& path);

}
