// ParaView's box widget in world units, which starts in the middle of the volume.
#ifndef pqVoxelCutBoxWidget_h
#define pqVoxelCutBoxWidget_h

#include <pqBoxPropertyWidget.h>

class pqVoxelCutBoxWidget : public pqBoxPropertyWidget
{
public:
  pqVoxelCutBoxWidget(vtkSMProxy* proxy, vtkSMPropertyGroup* group, QWidget* parent);

protected:
  /// ParaView would make the box's numbers relative to the input's bounds.
  void placeWidget() override {}

private:
  void centre();
};

#endif
