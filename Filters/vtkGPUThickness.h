/**
 * @class vtkGPUThickness
 * @brief At each voxel, the diameter of the largest ball that holds it and fits in the solid, or in
 * the pores.
 *
 * The result is exact, also for unequal spacing. A ball is centred on a voxel, and reaches to the
 * centre of the nearest voxel outside. The scan's border stops no ball. A sheared grid is refused.
 *
 * The output is the input with the array "Thickness", in world units, which is 0 in the other
 * phase.
 *
 * @sa vtkVoxelCutSpecimenFilter for the threshold and the specimen, and vtkGPUMeasure.
 */
#ifndef vtkGPUThickness_h
#define vtkGPUThickness_h

#include "vtkVoxelCutSpecimenFilter.h"

class VTKVOXELCUTFILTERS_EXPORT vtkGPUThickness : public vtkVoxelCutSpecimenFilter
{
public:
  static vtkGPUThickness* New();
  vtkTypeMacro(vtkGPUThickness, vtkVoxelCutSpecimenFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Phases
  {
    PHASE_SOLID,
    PHASE_PORES
  };

  ///@{
  /// What the balls must fit in. The default is the solid.
  vtkSetMacro(Phase, int);
  vtkGetMacro(Phase, int);
  ///@}

  ///@{
  /// Add the array "Distance", to the centre of the nearest voxel outside. Off by default.
  vtkSetMacro(ComputeDistance, vtkTypeBool);
  vtkGetMacro(ComputeDistance, vtkTypeBool);
  vtkBooleanMacro(ComputeDistance, vtkTypeBool);
  ///@}

  vtkGPUThickness(const vtkGPUThickness&) = delete;
  void operator=(const vtkGPUThickness&) = delete;

protected:
  vtkGPUThickness();
  ~vtkGPUThickness() override = default;

private:
  int Phase = PHASE_SOLID;
  vtkTypeBool ComputeDistance = 0;
};

#endif
