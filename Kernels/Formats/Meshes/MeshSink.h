// Takes a mesh a part at a time.
#pragma once

#include "Mesh/CutFaces.h"
#include "Mesh/MeshReport.h"

namespace voxelcut
{

class MeshSink
{
public:
  virtual ~MeshSink() = default;

  virtual bool WantsNormals() const = 0;
  virtual bool WantsInterior() const { return false; }

  /// Called once, before any work. Throws if such points cannot be kept.
  virtual void Start(bool doublePoints, const CutFaces& cutFaces) = 0;

  /// Takes the points and triangles of `stretch`. Its triangles may use points after it, which the
  /// next part then starts with.
  virtual void Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads) = 0;

  /// Without this, nothing is left behind.
  virtual void Finish(const Interior& interior) = 0;
};

}
