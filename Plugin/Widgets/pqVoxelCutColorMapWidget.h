// A check box that gives GrabCut the colour and opacity maps of its array.
#ifndef pqVoxelCutColorMapWidget_h
#define pqVoxelCutColorMapWidget_h

#include <pqPropertyWidget.h>

class QCheckBox;

class pqVoxelCutColorMapWidget : public pqPropertyWidget
{
  Q_OBJECT

public:
  pqVoxelCutColorMapWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent);

  void apply() override;

public Q_SLOTS:
  void reset() override;

private:
  QCheckBox* Use;
  bool Clicked = false;
};

#endif
