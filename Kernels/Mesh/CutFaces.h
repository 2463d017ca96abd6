// The six sides of a scan, at which its surfaces were capped.
#pragma once

#include "Mesh/Mesh.h"

namespace voxelcut
{

class CutFaces
{
public:
  /// Half a voxel past the last samples.
  CutFaces(const Geometry& geometry, const std::array<int, 3>& size);

  /// For a mesh whose scan is not known: the sides of its bounds.
  explicit CutFaces(const Mesh& mesh);

  /// 1 and 2 for a triangle in the low and the high side along the first axis, up to 6; or else 0.
  int Of(const Mesh& mesh, std::size_t triangle) const;

private:
  struct Side
  {
    Vector3 normal;
    double at;
    double slack;
  };

  std::array<Side, 6> sides_{};
};

}
