// Hands a mesh of the kernels over to a vtkPolyData.
#ifndef vtkVoxelCutMeshOutput_h
#define vtkVoxelCutMeshOutput_h

#include "Core/Threads.h"
#include "Isosurface/Isosurface.h"

class vtkImageData;
class vtkPolyData;

namespace vtkVoxelCut
{

class ImageInput;

/// Whether this VTK's cell arrays need Mesh::offsets.
bool NeedsOffsets();

/// Sets the points, the triangles, and the normals and gradients that the request asked for.
void SetMesh(
  const voxelcut::Mesh& mesh, const voxelcut::IsosurfaceRequest& request, vtkPolyData* output);

void SetScalars(const voxelcut::Mesh& mesh, int vtkType, const char* name, vtkPolyData* output);

/// Interpolates the arrays that lie beside the input's to the points, and copies those that lie
/// between its samples to the triangles. The mesh must have its sources.
void AddAttributes(const voxelcut::Mesh& mesh, const ImageInput& input, vtkImageData* image,
  const voxelcut::Threads& threads, vtkPolyData* output);

}

#endif
