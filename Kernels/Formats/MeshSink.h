// Takes a mesh a part at a time.
#pragma once

#include "Mesh/Mesh.h"
#include "Mesh/MeshReport.h"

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

  /// Without this, nothing is left behind. `holes` has a point in each cavity.
  virtual void Finish(const std::vector<Vector3>& holes) = 0;
};

InvalidInput StlIsTooCoarse();

/// For PLY. There are `channels` bytes for each point or triangle of a mesh that comes in one part.
struct MeshColours
{
  const std::uint8_t* values = nullptr;
  int channels = 0; ///< 3 or 4, or 0 for none.
  bool onTriangles = false;
};

struct MeshFileOptions
{
  bool text = false;   ///< For STL and PLY.
  bool normals = true; ///< For PLY.
  MeshColours colours;
};

/// An STL or PLY file, or TetGen's .smesh, by the path's ending. Throws FileError and InvalidInput.
std::unique_ptr<MeshSink> OpenMeshFile(
  const std::string& path, const MeshFileOptions& options = {});

}
