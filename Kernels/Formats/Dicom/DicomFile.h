// What one DICOM file holds: its series, the form of its pixels, and each frame's place and scale.
#pragma once

#include "Core/Geometry.h"
#include "Formats/Dicom/Codecs.h"
#include "Formats/Dicom/Elements.h"

#include <optional>

namespace voxelcut::dicom
{

struct Plane
{
  Vector3 across; ///< Unit vectors along a row, and down a column.
  Vector3 down;
};

struct Frame
{
  std::optional<Vector3> position; ///< Of the first pixel's centre.
  Plane plane = { { 1, 0, 0 }, { 0, 1, 0 } };
  bool hasPlane = false;
  std::array<double, 2> pixelSize{}; ///< Across and down. 0 if it is not given.
  double statedDistance = 0;         ///< Between slices. It counts only where positions cannot.
  double slope = 1;
  double intercept = 0;
  double number = 0; ///< Within its stack.
  double acquisition = 0;
  std::string stack;
  std::string kind; ///< Such as magnitude or phase.
  /// The temporal position, the echo's number and time, the trigger's time and the diffusion
  /// weight.
  std::array<double, 5> moment{};
  std::vector<std::uint32_t> dimensions; ///< An enhanced file's own indices.
  std::vector<Span> spans;
};

struct DicomFile
{
  enum class Content
  {
    Foreign, ///< Not DICOM.
    NoPicture,
    Directory,
    Scout,
    Screenshot,
    Slices
  };

  Content content = Content::Foreign;
  DataFile data;
  std::string objectClass, objectUid, seriesUid;
  std::string seriesNumber, description, modality;
  double instanceNumber = 0;
  std::array<double, 2> acquisitionTime{}; ///< The day and the time of day.
  PixelForm form;
  std::optional<std::array<double, 2>> padding; ///< Stored values.
  bool framesAreTimes = false;
  std::vector<Frame> frames;
  /// Why the file cannot be used. The fields above are then filled as far as they could be read.
  std::optional<Note> fault;
};

/// Reads no pixels, and throws no FileError.
DicomFile ReadDicomFile(const std::string& path);

}
