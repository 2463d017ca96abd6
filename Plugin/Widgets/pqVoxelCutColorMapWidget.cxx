#include "pqVoxelCutColorMapWidget.h"

#include <pqCoreUtilities.h>
#include <vtkCommand.h>
#include <vtkNew.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMProperty.h>
#include <vtkSMProxy.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMTransferFunctionProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <QCheckBox>
#include <QVBoxLayout>

#include <utility>

namespace
{

/// A map that no view has used yet runs from 0 to 1.
void fitIfNew(vtkSMProxy* colors, vtkSMProxy* filter, const char* name)
{
  const vtkSMPropertyHelper input(filter, "Input");
  vtkPVArrayInformation* array =
    vtkSMSourceProxy::SafeDownCast(input.GetAsProxy())
      ->GetDataInformation(input.GetOutputPort())
      ->GetArrayInformation(
        name, vtkSMUncheckedPropertyHelper(filter, "Scalars").GetInputArrayAssociation());
  if (array && vtkSMPropertyHelper(colors, "ScalarRangeInitialized").GetAsInt() == 0)
  {
    for (vtkSMProxy* map :
      { colors, vtkSMPropertyHelper(colors, "ScalarOpacityFunction").GetAsProxy() })
    {
      vtkSMTransferFunctionProxy::RescaleTransferFunction(map, array->GetComponentFiniteRange(0));
    }
  }
}

}

pqVoxelCutColorMapWidget::pqVoxelCutColorMapWidget(
  vtkSMProxy* proxy, vtkSMProperty* /*property*/, QWidget* parent)
  : pqPropertyWidget(proxy, parent)
  , Use(new QCheckBox(tr("See through the color and opacity map"), this))
{
  this->setShowLabel(false);
  this->Use->setObjectName("UseColorMap");
  auto* rows = new QVBoxLayout(this);
  rows->setContentsMargins(0, 0, 0, 0);
  rows->addWidget(this->Use);
  connect(this->Use, &QCheckBox::clicked, this,
    [this]
    {
      this->Clicked = true;
      Q_EMIT this->changeAvailable();
    });
  for (const char* name : { "ColorFunction", "OpacityFunction" })
  {
    pqCoreUtilities::connect(
      proxy->GetProperty(name), vtkCommand::ModifiedEvent, this, SLOT(reset()));
  }
  pqVoxelCutColorMapWidget::reset();
}

void pqVoxelCutColorMapWidget::apply()
{
  // Maps that a script gave stay until the box is clicked.
  if (!std::exchange(this->Clicked, false))
  {
    return;
  }
  vtkSMProxy* filter = this->proxy();
  const char* array = vtkSMUncheckedPropertyHelper(filter, "Scalars").GetInputArrayNameToProcess();
  vtkSMProxy* colors = this->Use->isChecked() && array && *array
    ? vtkNew<vtkSMTransferFunctionManager>()->GetColorTransferFunction(
        array, filter->GetSessionProxyManager())
    : nullptr;
  colors ? fitIfNew(colors, filter, array) : void();
  vtkSMPropertyHelper(filter, "ColorFunction").Set(colors);
  vtkSMPropertyHelper(filter, "OpacityFunction")
    .Set(colors ? vtkSMPropertyHelper(colors, "ScalarOpacityFunction").GetAsProxy() : nullptr);
  filter->UpdateVTKObjects();
}

void pqVoxelCutColorMapWidget::reset()
{
  const auto has = [this](const char* name)
  {
    const vtkSMPropertyHelper map(this->proxy(), name);
    return map.GetNumberOfElements() > 0 && map.GetAsProxy();
  };
  this->Clicked = false;
  this->Use->setChecked(has("ColorFunction") || has("OpacityFunction"));
}
