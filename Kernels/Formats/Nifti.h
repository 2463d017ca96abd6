// The header of NIfTI-1 and NIfTI-2 files, single (.nii) or in pairs (.hdr, .img), plain or
// gzipped.
#pragma once

#include "Formats/ArrayFile.h"

namespace voxelcut
{

/// The sform places the volume, or else the qform. Throws FileError.
ArrayFile ReadNiftiHeader(const std::string& path);

/// All that precedes the samples in a NIfTI-1 file, which have each component after the other.
/// Throws InvalidInput for a volume too large for it.
std::string MakeNiftiHeader(const ScanLayout& layout);

}
