// Shows label surfaces in their own colours, with their names in the colour legend.
#ifndef vtkVoxelCutLegend_h
#define vtkVoxelCutLegend_h

class vtkSMProxy;

namespace vtkVoxelCut
{

/// For a new display. It does nothing unless the display's input has a legend.
/// One that is not new keeps its colouring, and only has its legend kept up to date.
void ShowLabelColours(vtkSMProxy* display, bool isNew);

}

#endif
