#include "vtkSMVoxelCutSourceFiles.h"

#include <vtkObjectFactory.h>
#include <vtkSMCoreUtilities.h>
#include <vtkSMInputProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMStringVectorProperty.h>

#include <set>

vtkStandardNewMacro(vtkSMVoxelCutSourceFiles);

void vtkSMVoxelCutSourceFiles::PostInitializeProxy(
  vtkSMProxy* writer, vtkPVXMLElement* /*xml*/, vtkMTimeType /*time*/)
{
  std::vector<std::string> files;
  std::set<vtkSMProxy*> seen;
  for (std::vector<vtkSMProxy*> waiting = { writer }; !waiting.empty();)
  {
    vtkSMProxy* proxy = waiting.back();
    waiting.pop_back();
    for (unsigned i = 0; i < proxy->GetNumberOfProducers(); ++i)
    {
      vtkSMProxy* producer = proxy->GetProducerProxy(i);
      if (vtkSMInputProperty::SafeDownCast(proxy->GetProducerProperty(i)) && producer &&
        seen.insert(producer).second)
      {
        waiting.push_back(producer);
      }
    }
    if (const char* name = vtkSMCoreUtilities::GetFileNameProperty(proxy); name && proxy != writer)
    {
      const vtkSMPropertyHelper names(proxy, name);
      for (unsigned i = 0; i < names.GetNumberOfElements(); ++i)
      {
        files.emplace_back(names.GetAsString(i) ? names.GetAsString(i) : "");
      }
    }
  }
  vtkSMStringVectorProperty::SafeDownCast(writer->GetProperty("SourceFiles"))->SetElements(files);
}
