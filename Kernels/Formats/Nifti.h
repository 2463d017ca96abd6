// The header of NIfTI-1, NIfTI-2 and Analyze files, single (.nii) or in pairs (.hdr, .img), plain
// or gzipped.
#pragma once

#include "Formats/ArrayFile.h"

namespace voxelcut
{

/// Throws FileError.
ArrayFile ReadNiftiHeader(const std::string& path);

/// All that precedes the samples in a NIfTI file, which have each component after the other.
std::string MakeNiftiHeader(const ScanLayout& layout);

}
