// Finds the ranges of a mesh's points, normals and gradients while they are being made.
#pragma once

#include "Mesh/Mesh.h"

#include <list>

namespace voxelcut
{

class CudaExecutor;

/// On the host, each thread reports the points that it has just written.
class HostVectorRanges
{
public:
  explicit HostVectorRanges(Mesh& mesh);

  void Include(std::size_t firstPoint, std::size_t endPoint);

  /// Enters the ranges in the mesh's table.
  void Finish();

private:
  std::list<std::pair<MeshArray*, RangeFinder>> finders_;
};

/// On a GPU, one kernel reads the finished vectors while they are on their way to the host. Wait
/// for the executor between these two calls, and ask it for no other value.
void StartVectorRanges(CudaExecutor& executor, const Mesh& mesh);

/// Leaves out the ranges of an array with an infinity in it.
void FinishVectorRanges(CudaExecutor& executor, Mesh& mesh);

}
