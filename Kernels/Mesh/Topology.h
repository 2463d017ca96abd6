// How the triangles of one part of a mesh hang together, with each other and with the part before.
#pragma once

#include "Mesh/Mesh.h"

namespace voxelcut
{

/// Points are counted from the part's first.
class Topology
{
public:
  enum Fault : std::uint8_t
  {
    OnBorder = 1,
    NotManifold = 2,
    Misplaced = 4 ///< Of a shell: it has solid in front of it, or void behind.
  };

  /// Moves on to the next part, as in MeshSink::Append.
  void Append(const Mesh& mesh, const Stretch& stretch, const Threads& threads);

  /// For each point that the part's triangles may use, the lowest that they join it to.
  const std::vector<std::uint32_t>& Roots() const { return roots_; }

  /// For each of the part's own points.
  const std::vector<std::uint8_t>& Faults() const { return faults_; }

private:
  using Triangle = std::array<std::int64_t, 3>;

  template <class TriangleAt>
  void FindFaults(std::size_t count, const TriangleAt& triangleAt, const Threads& threads);

  std::vector<std::uint32_t> roots_;
  std::vector<std::uint8_t> faults_;
  std::vector<Triangle> carried_; // Those of the last part that use points of the next.
};

}
