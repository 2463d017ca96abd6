// ParaView's box widget in world units, which starts in the middle of the volume.
#ifndef pqVoxelCutBoxWidget_h
#define pqVoxelCutBoxWidget_h

#include "pqVoxelCutTools.h"

#include <pqBoxPropertyWidget.h>

class pqVoxelCutBoxWidget : public pqBoxPropertyWidget
{
  Q_OBJECT

public:
  pqVoxelCutBoxWidget(vtkSMProxy* proxy, vtkSMPropertyGroup* group, QWidget* parent);

  /// Puts the box around some voxels of the scan.
  void enclose(const pqVoxelCutTools& tools, const voxelcut::Region& voxels);

  /// Those that the filter's box holds, as it was last applied.
  static voxelcut::Region enclosedBy(vtkSMProxy* filter, const pqVoxelCutTools& tools);

protected:
  /// ParaView would make the box's numbers relative to the input's bounds.
  void placeWidget() override {}

private:
  void centre();
  void place(const vtkVector3d& middle, std::array<vtkVector3d, 3> sides);
};

#endif
