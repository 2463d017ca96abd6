// Sorts the frames of DICOM files into the volumes that can be offered.
#pragma once

#include "Formats/Dicom/DicomFile.h"

namespace voxelcut::dicom
{

struct Slice
{
  const DicomFile* file;
  const Frame* frame;
};

/// Frames of one series that have one size and lie in parallel planes.
using Series = std::vector<Slice>;

/// In the order of their numbers. It points into `files`. A copy of a file counts once, and of two
/// copies the earlier. Scouts and screenshots form series of their own.
std::vector<Series> SortIntoSeries(const std::vector<DicomFile>& files);

/// The frames at each position, from the lowest along the normal on, and there in the order of
/// time. Frames without a position are taken in the order of their numbers.
std::vector<std::vector<Slice>> SortByPlace(Series series);

/// In millimetres, along the normal of the series' first frame.
double DepthOf(const Slice& slice, const Series& series);

}
