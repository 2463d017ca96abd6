// Conversions between VTK's arrays and the kernels' memory.
#ifndef vtkVoxelCutArrays_h
#define vtkVoxelCutArrays_h

#include "Core/Buffer.h"
#include "Core/ScalarType.h"

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

namespace vtkVoxelCut
{

/// With its number, the name of a component that is an entry of a list, and so no part of a colour.
constexpr const char* ListEntryName = "Entry ";

voxelcut::ScalarType ToScalarType(int vtkType);
int ToVTKType(voxelcut::ScalarType type);

/// The array itself if its tuples lie side by side in memory, and otherwise a copy where they do.
/// Bits become bytes.
vtkSmartPointer<vtkDataArray> Contiguous(vtkDataArray* array);

/// The first value of a contiguous array.
void* Values(vtkDataArray* array);

/// A new, uninitialised array that can be described. Throws OutOfMemory.
vtkSmartPointer<vtkDataArray> Allocate(
  int vtkType, const char* name, int components, vtkIdType tuples);

/// Has a contiguous array use `values`, which lie in `storage`, and keep that alive. No copy.
void Adopt(vtkDataArray* array, void* values, vtkIdType count, const voxelcut::Block& storage);

/// A new array of one component that adopts these values.
vtkSmartPointer<vtkDataArray> ArrayOver(
  const voxelcut::Block& values, std::size_t count, int vtkType, const char* name);

}

#endif
