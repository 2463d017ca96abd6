// Makes the widgets that the proxies name in panel_widget.
#ifndef pqVoxelCutWidgets_h
#define pqVoxelCutWidgets_h

#include <pqPropertyWidgetInterface.h>

#include <QObject>

class pqVoxelCutWidgets
  : public QObject
  , public pqPropertyWidgetInterface
{
  Q_OBJECT
  Q_INTERFACES(pqPropertyWidgetInterface)

public:
  using QObject::QObject;

  pqPropertyWidget* createWidgetForProperty(
    vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent) override;
  pqPropertyWidget* createWidgetForPropertyGroup(
    vtkSMProxy* proxy, vtkSMPropertyGroup* group, QWidget* parent) override;
};

#endif
