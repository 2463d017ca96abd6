// What vtkGPUSimplify does with each block of its input, and keeps between updates.
#ifndef vtkVoxelCutSimplifyRun_h
#define vtkVoxelCutSimplifyRun_h

#include "Mesh/Simplify/Simplifier.h"
#include "Pipeline/vtkVoxelCutBlocks.h"

class vtkGPUSimplify;
class vtkPolyData;

namespace vtkVoxelCut
{

class SimplifyRun
{
public:
  explicit SimplifyRun(vtkGPUSimplify* filter)
    : Filter(filter)
  {
  }

  void Start(const voxelcut::ExecutionOptions& options);

  /// A block that fails is left empty, and its error is thrown once the others are done.
  void Update(vtkDataObject* input, const Ranks& ranks, vtkDataObject* output,
    const voxelcut::Progress& progress);

  voxelcut::ExecutionReport Report;
  vtkIdType TriangleCount = 0;
  double Distance = 0;

private:
  vtkSmartPointer<vtkPolyData> Simplify(vtkPolyData* input, const voxelcut::Progress& progress);

  vtkGPUSimplify* Filter;
  voxelcut::Simplifier Simplifier;
  voxelcut::Block SurfaceOnDevice; // For a view to draw from.
};

}

#endif
