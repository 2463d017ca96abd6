// Shows where a filter's last update ran and how long it took, or its error.
#ifndef pqVoxelCutStatusWidget_h
#define pqVoxelCutStatusWidget_h

#include <pqPropertyWidget.h>

class QLabel;

class pqVoxelCutStatusWidget : public pqPropertyWidget
{
  Q_OBJECT

public:
  pqVoxelCutStatusWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent);

private Q_SLOTS:
  void refresh();

private:
  QLabel* Text;
};

#endif
