#include "vtkSMVoxelCutIsovalueDomain.h"

#include "vtkPVGreyLevelsInformation.h"

#include <vtkObjectFactory.h>
#include <vtkPVDataInformation.h>
#include <vtkSMProperty.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <cmath>

vtkStandardNewMacro(vtkSMVoxelCutIsovalueDomain);

int vtkSMVoxelCutIsovalueDomain::SetDefaultValues(vtkSMProperty* property, bool useUnchecked)
{
  const vtkSMUncheckedPropertyHelper input(this->GetRequiredProperty("Input"));
  const vtkSMUncheckedPropertyHelper array(this->GetRequiredProperty("ArraySelection"));
  vtkNew<vtkPVGreyLevelsInformation> information;
  auto* source =
    vtkSMSourceProxy::SafeDownCast(input.GetNumberOfElements() > 0 ? input.GetAsProxy() : nullptr);
  if (source && array.GetNumberOfElements() == 5)
  {
    // In a script, the source may not have run yet.
    if (source->GetDataInformation(input.GetOutputPort())->GetNumberOfPoints() == 0)
    {
      source->UpdatePipeline();
    }
    information->SelectArray(static_cast<int>(input.GetOutputPort()),
      array.GetInputArrayAssociation(), array.GetInputArrayNameToProcess(),
      vtkSMUncheckedPropertyHelper(property->GetParent(), "ArrayComponent").GetAsInt());
    source->GatherInformation(information);
  }
  const double isovalue = information->GetLevels()->GetIsovalue();
  if (std::isnan(isovalue))
  {
    return this->Superclass::SetDefaultValues(property, useUnchecked);
  }
  vtkSMPropertyHelper isovalues(property);
  isovalues.SetUseUnchecked(useUnchecked);
  isovalues.Set(&isovalue, 1);
  return 1;
}
