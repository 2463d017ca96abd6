/**
 * @class vtkVoxelCutOutlineRepresentation
 * @brief An outline that heeds an image's direction matrix, which ParaView's own ignores.
 *
 * The first camera is set from the outline, so without this it can look past a scan.
 */
#ifndef vtkVoxelCutOutlineRepresentation_h
#define vtkVoxelCutOutlineRepresentation_h

#include "vtkOutlineRepresentation.h"
#include "vtkVoxelCutDrawingModule.h"

class VTKVOXELCUTDRAWING_EXPORT vtkVoxelCutOutlineRepresentation : public vtkOutlineRepresentation
{
public:
  static vtkVoxelCutOutlineRepresentation* New();
  vtkTypeMacro(vtkVoxelCutOutlineRepresentation, vtkOutlineRepresentation);

  vtkVoxelCutOutlineRepresentation(const vtkVoxelCutOutlineRepresentation&) = delete;
  void operator=(const vtkVoxelCutOutlineRepresentation&) = delete;

protected:
  vtkVoxelCutOutlineRepresentation() = default;
  ~vtkVoxelCutOutlineRepresentation() override = default;

  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
};

#endif
