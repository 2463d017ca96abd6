// The voxels that each of the exact tools picks. None of them changes the map.
#pragma once

#include "Segmentation/Editor/ObjectMap.h"

namespace voxelcut::editing
{

/// Those within the radius of the stroke's path, and those that the path runs through.
Patch UnderStroke(const ObjectMap& map, const Stroke& stroke);

/// Points of the path, at most so many voxels apart along any axis. Those off the scan are left
/// out.
std::vector<std::array<double, 3>> Along(const Stroke& stroke, double step, const Index3& size);

Patch InRange(const ObjectMap& map, const Region& region, const std::array<double, 2>& range);

/// What the object encloses.
Patch HolesOf(const ObjectMap& map, ObjectLabel label);

/// All of the object but its largest part.
Patch LesserParts(const ObjectMap& map, ObjectLabel label);

/// Clears the parts of the patch that have no voxel of `touched`.
void KeepTouched(Patch& patch, const Patch& touched);

}
