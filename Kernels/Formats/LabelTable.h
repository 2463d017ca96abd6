// The names and colours of labels, as segmentation programs store them.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace voxelcut
{

using Colour = std::array<std::uint8_t, 3>;

struct LabelEntry
{
  std::string name; ///< Printable UTF-8, or empty.
  std::optional<Colour> colour;
  std::string tags = {}; ///< What else 3D Slicer knows of a segment, such as its anatomical term.
  std::string id = {};   ///< By which its scenes refer to the segment.
};

/// By the label's value.
using LabelTable = std::map<std::int64_t, LabelEntry>;

/// Reads a colour table of 3D Slicer, also as CSV, of FreeSurfer or of ITK-SNAP. Throws FileError.
LabelTable ReadLabelTable(const std::string& path);

/// A table for each layer of a Slicer segmentation, from the "key:=value" pairs of its NRRD header.
/// Throws FileError.
std::map<int, LabelTable> SegmentsOf(
  const std::map<std::string, std::string>& pairs, const std::string& path);

/// The way back, as lines of a header, for a volume of this size.
std::string SegmentLines(const std::map<int, LabelTable>& layers, const std::array<int, 3>& size);

}
