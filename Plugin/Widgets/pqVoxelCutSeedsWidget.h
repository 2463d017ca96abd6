// The panel of GrabCut's brush: what it paints, how wide, and on which slice.
#ifndef pqVoxelCutSeedsWidget_h
#define pqVoxelCutSeedsWidget_h

#include "pqVoxelCutBrush.h"
#include "pqVoxelCutListWidget.h"

#include <memory>

class QComboBox;
class QDoubleSpinBox;
class QPushButton;
class pqDataRepresentation;
class pqIntRangeWidget;

class pqVoxelCutSeedsWidget : public pqVoxelCutListWidget
{
  Q_OBJECT

public:
  pqVoxelCutSeedsWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent);

  void updateWidget(bool showAdvanced) override;
  void setView(pqView* view) override;

protected:
  bool event(QEvent* event) override;
  void hideEvent(QHideEvent* event) override;

private:
  QPushButton* addButton(const char* name, const QString& text, const QString& help);
  void fitRadius();
  pqPipelineSource* cut() const;
  pqPipelineSource* showSlice();
  void pickUp(QPushButton* button);
  void putDown();
  void commit(const pqVoxelCutSeeds& seeds);
  void moveSlice(const char* property, int value);
  void refresh();

  QPushButton* PaintObject;
  QPushButton* PaintBackground;
  QPushButton* Undo;
  QPushButton* Clear;
  QDoubleSpinBox* Radius;
  QComboBox* Plane;
  pqIntRangeWidget* Slice;
  double VolumeSize = 0;
  QString Array;
  std::unique_ptr<pqVoxelCutBrush> Brush;
  QList<QPointer<pqDataRepresentation>> Hidden; // While painting, because they cover the slice.
};

#endif
