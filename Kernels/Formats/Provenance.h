// How a scan's file states its place, so that a mask can state it in the same words. Programs
// differ in which of those words they heed, and only then do they all lay the mask on its scan.
#pragma once

#include <array>

namespace voxelcut
{

/// NIfTI's two maps from indices to RAS, in the file's unit.
struct NiftiForms
{
  using Affine = std::array<std::array<double, 4>, 3>;

  bool wide = false; ///< NIfTI-2, in double precision.
  int qformCode = 0;
  int sformCode = 0;
  int unitCode = 0;
  int analyzeOrientation = -1;        ///< 0 to 5 for an Analyze file, which has neither form.
  std::array<double, 4> pixdim{};     ///< The qform's handedness, and then the voxel's size.
  std::array<double, 6> quaternion{}; ///< b, c and d, and then the qform's origin.
  Affine sform{};
};

/// Plain data, which can be kept as bytes.
struct Provenance
{
  enum class Format
  {
    Other,
    TextHeader, ///< NRRD or MetaImage.
    Nifti,
    Dicom
  };

  Format format = Format::Other;
  double unit = 1; ///< In millimetres.
  NiftiForms forms;
  bool hasUnit = true; ///< Otherwise the scan gave no size for its voxels.
};

}
