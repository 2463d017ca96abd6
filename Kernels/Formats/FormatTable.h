// The formats that can be read. To add one, write its probe and its opener, and give it a row.
#pragma once

#include "Formats/Scan.h"

namespace voxelcut
{

/// Chooses by the file's first bytes. Its name counts only where they say nothing, so that a
/// damaged file gets its own format's message. Throws FileError.
std::unique_ptr<Scan> OpenAnyFormat(const std::string& path, const ScanOptions& options);

/// Whether to offer VoxelCut's reader for a file or a folder, before any other program's. It is
/// also true for a damaged scan, whose fault another reader may pass over. It takes little time.
bool LooksLikeAScan(const std::string& path);

}
