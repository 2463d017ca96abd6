/**
 * @class vtkVoxelCutCompositeRepresentation
 * @brief ParaView's choice of Surface, Outline and the rest, in which we may replace an entry.
 *
 * So our surfaces keep the list that users know, and "Surface" in it is our own.
 */
#ifndef vtkVoxelCutCompositeRepresentation_h
#define vtkVoxelCutCompositeRepresentation_h

#include "vtkPVCompositeRepresentation.h"
#include "vtkVoxelCutDrawingModule.h"

class VTKVOXELCUTDRAWING_EXPORT vtkVoxelCutCompositeRepresentation
  : public vtkPVCompositeRepresentation
{
public:
  static vtkVoxelCutCompositeRepresentation* New();
  vtkTypeMacro(vtkVoxelCutCompositeRepresentation, vtkPVCompositeRepresentation);

  /// A later entry takes the place of an earlier one with its key, without a warning.
  void AddRepresentation(const char* key, vtkPVDataRepresentation* representation) override;

  /// vtkVoxelCutSurfaceRepresentation::GetDrawnFrom, or "ParaView" for the other entries.
  const char* GetDrawnFrom();

  vtkVoxelCutCompositeRepresentation(const vtkVoxelCutCompositeRepresentation&) = delete;
  void operator=(const vtkVoxelCutCompositeRepresentation&) = delete;

protected:
  vtkVoxelCutCompositeRepresentation() = default;
  ~vtkVoxelCutCompositeRepresentation() override = default;
};

#endif
