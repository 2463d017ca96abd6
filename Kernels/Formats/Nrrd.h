// Reads NRRD files, with the header attached or detached.
#pragma once

#include "Formats/ArrayFile.h"

namespace voxelcut
{

using NrrdHeader = ArrayFile;

/// Throws FileError, also if the header claims more than its file can hold.
NrrdHeader ReadNrrdHeader(const std::string& path);

/// Writes the ValueCount() values of the first time step with their components side by side, or
/// throws FileError. Returns Scan::Warning().
std::string ReadNrrdData(const NrrdHeader& header, void* values, const Progress& progress = {});

}
