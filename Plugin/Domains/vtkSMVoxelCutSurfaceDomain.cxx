#include "vtkSMVoxelCutSurfaceDomain.h"

#include <vtkObjectFactory.h>
#include <vtkSMProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <string_view>

vtkStandardNewMacro(vtkSMVoxelCutSurfaceDomain);

int vtkSMVoxelCutSurfaceDomain::IsInDomain(vtkSMProperty* property)
{
  const vtkSMUncheckedPropertyHelper input(property);
  vtkSMProxy* source = input.GetNumberOfElements() > 0 ? input.GetAsProxy() : nullptr;
  const std::string_view name = source && source->GetXMLName() ? source->GetXMLName() : "";
  return name == "GPUMarchingCubes" || name == "GPUGrabCut" || name == "GPULabelSurfaces" ||
      name == "GPUSimplify" || name == "GPUMeasure" || name == "GPUSegmentation"
    ? 1
    : 0;
}
