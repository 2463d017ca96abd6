#include "pqVoxelCutBoxWidget.h"

#include <pqApplicationCore.h>
#include <pqObjectBuilder.h>
#include <pqPipelineSource.h>
#include <pqServerManagerModel.h>
#include <vtkPVDataInformation.h>
#include <vtkSMNewWidgetRepresentationProxy.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <QAbstractButton>

pqVoxelCutBoxWidget::pqVoxelCutBoxWidget(
  vtkSMProxy* proxy, vtkSMPropertyGroup* group, QWidget* parent)
  : pqBoxPropertyWidget(proxy, group, parent)
{
  // The widget scales these bounds, so that its scale is the box's length.
  const double unit[6] = { 0, 1, 0, 1, 0, 1 };
  vtkSMPropertyHelper(this->widgetProxy(), "PlaceWidget").Set(unit, 6);
  this->widgetProxy()->UpdateVTKObjects();
  if (auto* button = this->findChild<QAbstractButton*>("resetBounds"))
  {
    button->disconnect(SIGNAL(clicked(bool)));
    button->show();
    button->setText(tr("Put the box in the middle"));
    connect(button, &QAbstractButton::clicked, this, &pqVoxelCutBoxWidget::centre);
  }
  // Only a filter from a menu gets a box. One from a script or a state may do without.
  const auto centreIfNew = [this](pqPipelineSource* source)
  {
    if (source && source->getProxy() == this->proxy() &&
      source->modifiedState() == pqProxy::UNINITIALIZED)
    {
      this->centre();
    }
  };
  pqApplicationCore* core = pqApplicationCore::instance();
  connect(core->getObjectBuilder(), &pqObjectBuilder::filterCreated, this, centreIfNew);
  centreIfNew(core->getServerManagerModel()->findItem<pqPipelineSource*>(proxy));
}

void pqVoxelCutBoxWidget::centre()
{
  const vtkSMPropertyHelper input(this->proxy(), "Input");
  const vtkBoundingBox bounds(vtkSMSourceProxy::SafeDownCast(input.GetAsProxy())
                                ->GetDataInformation(input.GetOutputPort())
                                ->GetBounds());
  for (int axis = 0; axis < 3 && bounds.IsValid(); ++axis)
  {
    const auto set = [&](const char* name, double value)
    { vtkSMUncheckedPropertyHelper(this->proxy(), name).Set(axis, value); };
    set("BoxPosition", bounds.GetMinPoint()[axis] + bounds.GetLength(axis) / 4);
    set("BoxLength", bounds.GetLength(axis) / 2);
    set("BoxRotation", 0);
  }
  Q_EMIT this->changeAvailable();
  this->render();
}
