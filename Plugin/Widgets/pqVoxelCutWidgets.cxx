#include "pqVoxelCutWidgets.h"

#include "pqVoxelCutBoxWidget.h"
#include "pqVoxelCutColorMapWidget.h"
#include "pqVoxelCutIsovalueWidget.h"
#include "pqVoxelCutSeedsWidget.h"
#include "pqVoxelCutStatusWidget.h"

#include <pqApplicationCore.h>
#include <pqPipelineFilter.h>
#include <pqServerManagerModel.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyGroup.h>

pqPropertyWidget* pqVoxelCutWidgets::createWidgetForProperty(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
{
  const QString name = property->GetPanelWidget();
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
