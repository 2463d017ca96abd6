// Takes a mesh a part at a time.
#pragma once

#include "Mesh/Mesh.h"
#include "Meshing/MeshReport.h"

namespace voxelcut
{

class MeshSink
{
public:
  virtual ~MeshSink() = default;

  virtual bool WantsNormals() const = 0;
  virtual bool WantsCavities() const { return false; }

  /// Called once, before any work. Throws if such points cannot be kept.
  virtual void Start(bool doublePoints) = 0;

  /// Takes the points and triangles of `stretch`. Its triangles may use points after it, which the
  /// next part then starts with.
  virtual void Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads) = 0;

  /// Without this, nothing is left behind.
  virtual void Finish(const std::vector<Cavity>& cavities) = 0;
};

/// A binary STL or PLY file, or TetGen's .smesh, by the path's ending. Throws FileError and
/// InvalidInput.
std::unique_ptr<MeshSink> OpenMeshFile(const std::string& path);

}
