// Each format's writer, for the table in MeshFiles.cxx.
#pragma once

#include "Formats/Meshes/MeshFiles.h"

namespace voxelcut
{

// These can stream.
std::unique_ptr<MeshSink> OpenStl(const std::string& path, const MeshFileOptions& options);
std::unique_ptr<MeshSink> OpenPly(const std::string& path, const MeshFileOptions& options);
std::unique_ptr<MeshSink> OpenSmesh(const std::string& path, const MeshFileOptions& options);

/// A mesh as a file's named objects: each label's own closed surface, or else the whole.
struct Model
{
  const Mesh& whole;
  std::vector<Label> labels;
  std::vector<Mesh> parts;
  bool hasColours;
  /// For a mesher, each label's own value if it can hold that, or else the lowest free number.
  std::vector<std::int64_t> materials = {};
};

void Write3mf(const std::string& path, const Model& model);
void WriteGlb(const std::string& path, const Model& model);
void WriteObj(const std::string& path, const Model& model);
void WriteGmsh(const std::string& path, const Model& model);

/// Throws InvalidInput.
void CheckCount(std::uint64_t count, std::uint64_t most, const char* what);

InvalidInput StlIsTooCoarse();

}
