// GrabCut's box and brush, as edits of one object.
#pragma once

#include "Segmentation/Editor/ObjectMap.h"
#include "Segmentation/GrabCut.h"

namespace voxelcut::editing
{

/// Both leave the map as it was if they throw. A cut takes no voxel from another object, except
/// under the stroke itself.
class Cutter
{
public:
  void SetOptions(const ExecutionOptions& options) { cutter_.SetOptions(options); }

  /// A box that adjusts the object's former one takes its place. Any other adds a part.
  void CutBox(ObjectMap& map, ObjectLabel label, const Region& box, const Progress& progress);

  /// Of all that the cut would change, it takes only what hangs together with the stroke and goes
  /// its way. So the rest of the object stays as the user has made it.
  void Correct(
    ObjectMap& map, ObjectLabel label, const Correction& correction, const Progress& progress);

  ExecutionReport report; ///< Of all cuts since it was cleared.

private:
  Patch Cut(const ObjectMap& map, const Object& object, const Progress& progress);

  GrabCut cutter_;
};

}
