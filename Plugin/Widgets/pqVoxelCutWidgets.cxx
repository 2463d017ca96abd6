#include "pqVoxelCutWidgets.h"

#include "pqVoxelCutBoxWidget.h"
#include "pqVoxelCutColorMapWidget.h"
#include "pqVoxelCutEditorWidget.h"
#include "pqVoxelCutIsovalueWidget.h"
#include "pqVoxelCutSeedsWidget.h"
#include "pqVoxelCutStatusWidget.h"

#include <pqApplicationCore.h>
#include <pqPipelineFilter.h>
#include <pqServerManagerModel.h>
#include <pqStringVectorPropertyWidget.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyGroup.h>

#include <QAbstractItemView>
#include <QComboBox>

namespace
{

/// For a property that nobody types. If it were hidden instead, Python states would leave it out.
struct NoWidget : pqPropertyWidget
{
  NoWidget(vtkSMProxy* proxy, QWidget* parent)
    : pqPropertyWidget(proxy, parent)
  {
    this->setShowLabel(false);
  }
};

/// ParaView's own would make the panel as wide as its longest line.
pqPropertyWidget* newNarrowList(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
{
  auto* widget = new pqStringVectorPropertyWidget(property, proxy, parent);
  for (QComboBox* list : widget->findChildren<QComboBox*>())
  {
    list->view()->setMinimumWidth(list->count() > 0 ? list->view()->sizeHintForColumn(0) : 0);
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list->setMinimumContentsLength(8);
  }
  return widget;
}

}

pqPropertyWidget* pqVoxelCutWidgets::createWidgetForProperty(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
{
  const QString name = property->GetPanelWidget();
  if (name == "VoxelCutSeries")
  {
    return newNarrowList(proxy, property, parent);
  }
  // Within a custom filter, a property gets ParaView's plain widget.
  if (!name.startsWith("VoxelCut") || property->GetParent() != proxy ||
    !pqApplicationCore::instance()->getServerManagerModel()->findItem<pqPipelineFilter*>(proxy))
  {
    return nullptr;
  }
  if (name == "VoxelCutIsovalue")
  {
    return new pqVoxelCutIsovalueWidget(proxy, property, parent);
  }
  if (name == "VoxelCutEditor")
  {
    return new pqVoxelCutEditorWidget(proxy, parent);
  }
  if (name == "VoxelCutNone")
  {
    return new NoWidget(proxy, parent);
  }
  if (name == "VoxelCutSeeds")
  {
    return new pqVoxelCutSeedsWidget(proxy, property, parent);
  }
  if (name == "VoxelCutColorMap")
  {
    return new pqVoxelCutColorMapWidget(proxy, property, parent);
  }
  return name == "VoxelCutStatus" ? new pqVoxelCutStatusWidget(proxy, property, parent) : nullptr;
}

pqPropertyWidget* pqVoxelCutWidgets::createWidgetForPropertyGroup(
  vtkSMProxy* proxy, vtkSMPropertyGroup* group, QWidget* parent)
{
  return QString(group->GetPanelWidget()) == "VoxelCutBox"
    ? new pqVoxelCutBoxWidget(proxy, group, parent)
    : nullptr;
}
