// Writes a volume as a TIFF stack.
#pragma once

#include "Formats/OutputFile.h"
#include "Formats/Scan.h"

namespace voxelcut
{

/// ImageJ and ITK find the size of a pixel in it, and VoxelCut its whole place too.
void WriteTiff(
  const OutputFile& file, const ScanLayout& layout, const void* values, const Progress& progress);

}
