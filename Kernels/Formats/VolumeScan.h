// A volume in memory, as a scan of one component.
#pragma once

#include "Formats/Scan.h"

namespace voxelcut
{

/// The samples are not copied.
std::unique_ptr<Scan> ScanOfVolume(const Volume& volume, const Geometry& geometry);

}
