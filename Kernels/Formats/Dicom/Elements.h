// Walks the elements of a DICOM file up to its pixels. Every length is held against the file's end
// before it is used, so damage gives an error and no crash.
#pragma once

#include "Formats/Dicom/Tags.h"
#include "Formats/Streams.h"

#include <map>
#include <vector>

namespace voxelcut::dicom
{

/// As they are stored, but for their byte order.
using Values = std::map<std::uint32_t, std::string>;

struct Span
{
  std::uint64_t offset;
  std::uint64_t bytes;
};

struct Elements
{
  Values common;              ///< With the functional groups that all frames share.
  std::vector<Values> frames; ///< Of an enhanced file.
  bool bigEndian = false;
  DataFile data;              ///< What the spans lie in.
  std::uint32_t pixelTag = 0; ///< 0 if the file has no pixels.
  /// All pixels, or if they are compressed, the table of offsets and then each fragment.
  std::vector<Span> pixels;
  bool encapsulated = false;
  bool pixelsAreWords = false;
};

/// `start` is the first bytes of a file. Old files have no preamble, and begin with an element.
bool StartsLikeDicom(const std::string& start);

/// Returns false if the file is not DICOM. Throws FileError, and then leaves what was read so far.
bool ReadElements(const std::string& path, Elements& elements);

/// `sign` says what is wrong. It must quote nothing from the file, where a name could stand.
[[noreturn]] void RejectAsDamaged(const std::string& path, const std::string& sign);

}
