// The formats for meshes, by a path's ending. All throw FileError and InvalidInput.
#pragma once

#include "Formats/Meshes/MeshSink.h"
#include "LabelSurfaces/Palette.h"
#include "Mesh/Welding.h"

namespace voxelcut
{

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
  MeshColours colours; ///< In place of the mesh's own.
  /// Those of the mesh's sides, in their order; or one or none for a mesh without sides.
  std::vector<Label> labels = {};
  std::optional<CutFaces> cutFaces = {};
};

/// For a mesh without labels that comes a part at a time.
std::unique_ptr<MeshSink> OpenMeshFile(const std::string& path);

/// For a mesh on the host.
void WriteMesh(
  const std::string& path, const Mesh& mesh, MeshFileOptions options, const Progress& progress);

/// Weld, in the precision of the file's format. Throws InvalidInput if that is too little.
WeldedMesh WeldForFile(
  const std::string& path, const Mesh& mesh, const std::vector<double>& levels);

/// The program and its arguments that fill a file of this name with tetrahedra; or nothing.
std::vector<std::string> MesherCommand(const std::string& path);

}
