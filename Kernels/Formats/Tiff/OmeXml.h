// What OME's XML says of a TIFF: the attributes of its image, and where each plane is stored.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace voxelcut
{

struct OmeImage
{
  /// Planes that lie on consecutive pages of one file.
  struct Block
  {
    std::string path;
    std::size_t firstPage = 0;
    std::size_t channel = 0, slice = 0, frame = 0; ///< Of the first plane.
    std::size_t planes = 0;                        ///< 0 for all the rest.
  };

  std::map<std::string, std::string> attributes; ///< Of its Pixels.
  std::vector<Block> blocks;
  std::size_t imagesInFile = 1;
};

/// The first image that the TIFF at `path` has a part of, also if `text` only names the file with
/// the XML. There is none if the text is not OME's. Throws FileError.
std::optional<OmeImage> ReadOmeXml(const std::string& text, const std::string& path);

}
