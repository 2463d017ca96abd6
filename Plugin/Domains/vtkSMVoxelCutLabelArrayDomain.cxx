#include "vtkSMVoxelCutLabelArrayDomain.h"

#include <vtkObjectFactory.h>
#include <vtkSMPropertyHelper.h>

vtkStandardNewMacro(vtkSMVoxelCutLabelArrayDomain);

int vtkSMVoxelCutLabelArrayDomain::SetDefaultValues(vtkSMProperty* property, bool useUnchecked)
{
  unsigned index = 0;
  // Before the input has run, the list is empty and takes any name.
  if (this->GetNumberOfStrings() == 0 || !this->IsInDomain("Mask", index))
  {
    return this->Superclass::SetDefaultValues(property, useUnchecked);
  }
  vtkSMPropertyHelper array(property);
  array.SetUseUnchecked(useUnchecked);
  array.SetInputArrayToProcess(this->GetFieldAssociation(index), "Mask");
  return 1;
}
