#include "vtkSMVoxelCutDisplayDefaults.h"

#include "vtkVoxelCutLegend.h"

#include <vtkObjectFactory.h>
#include <vtkSMPropertyIterator.h>
#include <vtkSMProxy.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSettings.h>
#include <vtkSMVectorProperty.h>

vtkStandardNewMacro(vtkSMVoxelCutDisplayDefaults);

namespace
{

void CopySavedDefaults(vtkSMProxy* proxy)
{
  vtkSMSettings* settings = vtkSMSettings::GetInstance();
  const auto isSaved = [&](vtkSMProxy* display, const std::string& property)
  {
    return settings->HasSetting(
      (std::string(".representations.") + display->GetXMLName() + "." + property).c_str());
  };
  if (!settings->HasSetting(".representations.GeometryRepresentation"))
  {
    return;
  }
  const auto stock = vtk::TakeSmartPointer(
    proxy->GetSessionProxyManager()->NewProxy("representations", "GeometryRepresentation"));
  settings->GetProxySettings(stock);
  const auto each = vtk::TakeSmartPointer(stock->NewPropertyIterator());
  for (each->Begin(); !each->IsAtEnd(); each->Next())
  {
    auto* ours = vtkSMVectorProperty::SafeDownCast(proxy->GetProperty(each->GetKey()));
    if (ours && isSaved(stock, each->GetKey()) && !isSaved(proxy, each->GetKey()))
    {
      ours->Copy(each->GetProperty());
    }
  }
}

}

void vtkSMVoxelCutDisplayDefaults::PostInitializeProxy(
  vtkSMProxy* proxy, vtkPVXMLElement* /*hint*/, vtkMTimeType /*time*/)
{
  CopySavedDefaults(proxy);
  vtkVoxelCut::ShowLabelColours(proxy, true);
}

void vtkSMVoxelCutDisplayDefaults::FollowLabels(vtkSMProxy* display)
{
  vtkVoxelCut::ShowLabelColours(display, false);
}
