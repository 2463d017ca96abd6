// An editor's objects and their voxels as bytes, for a state file. docs/editor.md has the format.
#pragma once

#include "Segmentation/Editor/ObjectMap.h"

namespace voxelcut::editing
{

std::string Pack(const ObjectMap& map);

/// Into an empty map. Throws InvalidInput if they are damaged, or were made on another grid.
void Unpack(const std::string& bytes, ObjectMap& map);

}
