/**
 * @class vtkVoxelCutSliceView
 * @brief The view object that ParaView needs behind a vtkSMVoxelCutSliceViewProxy, which does the
 * work.
 */
#ifndef vtkVoxelCutSliceView_h
#define vtkVoxelCutSliceView_h

#include "vtkPVView.h"
#include "vtkVoxelCutSlicesModule.h"

class VTKVOXELCUTSLICES_EXPORT vtkVoxelCutSliceView : public vtkPVView
{
public:
  static vtkVoxelCutSliceView* New();
  vtkTypeMacro(vtkVoxelCutSliceView, vtkPVView);

  void StillRender() override {}
  void InteractiveRender() override {}

  vtkVoxelCutSliceView(const vtkVoxelCutSliceView&) = delete;
  void operator=(const vtkVoxelCutSliceView&) = delete;

protected:
  vtkVoxelCutSliceView();
  ~vtkVoxelCutSliceView() override = default;
};

#endif
