#include "vtkVoxelCutSliceView.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkVoxelCutSliceView);

vtkVoxelCutSliceView::vtkVoxelCutSliceView()
  : Superclass(/*create_render_window=*/false)
{
}
