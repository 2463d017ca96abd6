// Hands a mesh of the kernels over to a vtkPolyData.
#ifndef vtkVoxelCutMeshOutput_h
#define vtkVoxelCutMeshOutput_h

#include "Core/Threads.h"
#include "Isosurface/Isosurface.h"

class vtkPolyData;

namespace vtkVoxelCut
{

struct Samples;

/// Adds what an output needs to a request: ids and offsets as this VTK takes them, the ranges, and
/// a copy on the GPU to draw from.
void PrepareForOutput(voxelcut::IsosurfaceRequest& request);

/// Sets the points and the triangles, and the normals, gradients, sides and colours if the mesh has
/// them. The output does not keep the mesh's copy on the device alive.
void SetMesh(const voxelcut::Mesh& mesh, vtkPolyData* output);

void SetScalars(const voxelcut::Mesh& mesh, int vtkType, const char* name, vtkPolyData* output);

/// Interpolates the arrays that lie beside the input's to the points, and copies those that lie
/// between its samples to the triangles. The mesh must have its Sources and Cells.
void AddAttributes(const voxelcut::Mesh& mesh, const Samples& input,
  const voxelcut::Threads& threads, vtkPolyData* output);

}

#endif
