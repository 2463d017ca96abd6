// The panel of GrabCut's brush, which turns strokes on the slices into seeds.
#ifndef pqVoxelCutSeedsWidget_h
#define pqVoxelCutSeedsWidget_h

#include "pqVoxelCutListWidget.h"
#include "pqVoxelCutStrokes.h"
#include "pqVoxelCutTools.h"

class QPushButton;

class pqVoxelCutSeedsWidget : public pqVoxelCutListWidget
{
  Q_OBJECT

public:
  pqVoxelCutSeedsWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent);

  void updateWidget(bool showAdvanced) override;

private:
  void addStroke(const pqVoxelCutStroke& stroke);
  void commit(const pqVoxelCutSeeds& seeds);
  void refresh();

  pqVoxelCutTools* Tools;
  QPushButton* Undo;
  QPushButton* Clear;
};

#endif
