// A vtkPolyData as a mesh of the kernels, without a copy where its arrays allow that.
#ifndef vtkVoxelCutMeshInput_h
#define vtkVoxelCutMeshInput_h

#include "Mesh/Mesh.h"

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

class vtkPolyData;

namespace vtkVoxelCut
{

/// It has the points, the triangles and any "BoundaryLabels", also on the GPU if their filter still
/// has them there.
class MeshInput
{
public:
  /// Throws InvalidInput if there are other cells than triangles.
  explicit MeshInput(vtkPolyData* surface);

  void Add(voxelcut::Attribute attribute, vtkDataArray* array);

  voxelcut::Mesh Mesh;

private:
  std::vector<vtkSmartPointer<vtkDataArray>> Arrays;
  std::vector<voxelcut::Block> OnDevice;
};

}

#endif
