// Hands a mesh of the kernels over to a vtkPolyData.
#ifndef vtkVoxelCutMeshOutput_h
#define vtkVoxelCutMeshOutput_h

#include "Core/Threads.h"
#include "Isosurface/Isosurface.h"
#include "Mesh/Simplify/Simplifier.h"

#include <vtkVersionMacros.h>

class vtkPolyData;

namespace vtkVoxelCut
{

struct Samples;

constexpr bool NeedsOffsets = VTK_VERSION_NUMBER < VTK_VERSION_CHECK(9, 7, 0);

/// Adds what an output needs to a request: ids and offsets as this VTK takes them, the ranges, and
/// a copy on the GPU to draw from.
template <class Request>
void PrepareForOutput(Request& request)
{
  // Some filters misread cells with 32-bit ids: vtkMultiObjectMassProperties does so up to VTK 9.7.
  request.wideIds = true;
  request.attributes.Set(voxelcut::Attribute::Offsets, NeedsOffsets);
  request.ranges = true;
  request.residence = voxelcut::Residence::Both;
}

/// Sets the points and the triangles, and the normals, gradients, sides and colours if the mesh has
/// them. The output does not keep the mesh's copy on the device alive.
void SetMesh(const voxelcut::Mesh& mesh, vtkPolyData* output);

void SetScalars(const voxelcut::Mesh& mesh, int vtkType, const char* name, vtkPolyData* output);

/// Interpolates the arrays that lie beside the input's to the points, and copies those that lie
/// between its samples to the triangles. The mesh must have its Sources and Cells.
void AddAttributes(const voxelcut::Mesh& mesh, const Samples& input,
  const voxelcut::Threads& threads, vtkPolyData* output);

/// If so, a simplified mesh needs its origins for the next function.
bool HasArraysToCarry(vtkPolyData* input);
void CarryArrays(const voxelcut::Simplified& light, vtkPolyData* input, vtkPolyData* output);

}

#endif
