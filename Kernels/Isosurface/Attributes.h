// Carries other arrays of a volume over to the points of its surface.
#pragma once

#include "Core/Threads.h"
#include "Mesh/Mesh.h"

namespace voxelcut
{

/// Double stays double, and everything else becomes float, as in vtkFlyingEdges3D.
inline ScalarType InterpolatedType(ScalarType type)
{
  return type == ScalarType::Float64 ? type : ScalarType::Float32;
}

/// Writes `components` values of InterpolatedType(type) for each point of a mesh with Sources.
void InterpolateAttribute(const Mesh& mesh, const void* values, ScalarType type, int components,
  void* interpolated, const Threads& threads);

}
