// The formats that can be read. To add one, write its probe and its opener, and give it a row.
#pragma once

#include "Formats/Scan.h"

namespace voxelcut
{

/// Chooses by the file's first bytes. Its name counts only where they say nothing, so that a
/// damaged file gets its own format's message. Throws FileError.
std::unique_ptr<Scan> OpenAnyFormat(const std::string& path);

}
