// Brings a label map or a mask that was made elsewhere into an editor's map.
#pragma once

#include "Segmentation/Editor/ObjectMap.h"

namespace voxelcut::editing
{

struct GivenLabels
{
  Volume volume;
  Geometry geometry;
  LabelTable table;
};

/// Into an empty map. The labels' voxels must be the scan's, but they may be cropped, and stored in
/// another order. Throws InvalidInput.
void Import(const GivenLabels& given, ObjectMap& map);

/// For a map whose scan is a mask: makes the free voxels in that mask the object of this label, or
/// else of the next one. Returns the label. Throws InvalidInput.
ObjectLabel PutMask(
  ObjectMap& map, std::optional<double> wanted, const std::optional<std::string>& name);

}
