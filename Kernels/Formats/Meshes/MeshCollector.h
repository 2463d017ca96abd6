// Puts the parts of a mesh together in memory.
#pragma once

#include "Formats/Meshes/MeshSink.h"

namespace voxelcut
{

class MeshCollector : public MeshSink
{
public:
  /// If it is `forOutput`, the mesh gets normals and offsets.
  explicit MeshCollector(bool forOutput = true)
    : forOutput_(forOutput)
  {
  }

  bool WantsNormals() const override { return forOutput_; }
  void Start(bool doublePoints, const CutFaces& cutFaces) override;
  void Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads) override;
  void Finish(const Interior& /*interior*/) override {}

  /// With 64-bit ids.
  Mesh Take();

private:
  struct Arrays
  {
    std::vector<std::byte> points;
    std::vector<float> normals;
    std::vector<std::int64_t> triangles;
    std::vector<std::int64_t> offsets = { 0 };
  };

  bool forOutput_;
  bool doublePoints_ = false;
  Arrays arrays_;
};

}
