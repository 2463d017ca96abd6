// Puts the parts of a mesh together in memory.
#pragma once

#include "Formats/MeshSink.h"

namespace voxelcut
{

class MeshCollector : public MeshSink
{
public:
  bool WantsNormals() const override { return true; }
  void Start(bool doublePoints) override;
  void Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads) override;
  void Finish(const std::vector<Vector3>& /*holes*/) override {}

  /// With normals, offsets and 64-bit ids.
  Mesh Take();

private:
  struct Arrays
  {
    std::vector<std::byte> points;
    std::vector<float> normals;
    std::vector<std::int64_t> triangles;
    std::vector<std::int64_t> offsets = { 0 };
  };

  bool doublePoints_ = false;
  Arrays arrays_;
};

}
