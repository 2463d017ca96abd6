// Writes any mesh in memory as STL or PLY, so that it stays manifold in the file.
#pragma once

#include "Formats/MeshSink.h"
#include "Mesh/Welding.h"

namespace voxelcut
{

/// Weld, in the precision of the file's format. Throws InvalidInput if that is too little.
WeldedMesh WeldForFile(
  const std::string& path, const Mesh& mesh, const std::vector<double>& levels);

void WriteWeldedMesh(
  const std::string& path, const Mesh& mesh, MeshFileOptions options, const Progress& progress);

}
