#include "vtkSMVoxelCutWriterDefaults.h"

#include <vtkDataObject.h>
#include <vtkObjectFactory.h>
#include <vtkPVDataInformation.h>
#include <vtkSMCoreUtilities.h>
#include <vtkSMInputProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMStringVectorProperty.h>

#include <set>

vtkStandardNewMacro(vtkSMVoxelCutWriterDefaults);

namespace
{

/// A default in the XML has no association, so ParaView would resample a mask on cells to points.
void PreferMask(vtkSMProxy* writer)
{
  const vtkSMPropertyHelper input(writer, "Input");
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  const char* name = source && source->IsA("vtkSMVoxelCutSegmentationProxy") ? "Labels" : "Mask";
  for (const int association : { vtkDataObject::CELL, vtkDataObject::POINT })
  {
    if (source &&
      source->GetDataInformation(input.GetOutputPort())->GetArrayInformation(name, association))
    {
      vtkSMPropertyHelper(writer, "Scalars").SetInputArrayToProcess(association, name);
    }
  }
}

void ListSourceFiles(vtkSMProxy* writer)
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

}

void vtkSMVoxelCutWriterDefaults::PostInitializeProxy(
  vtkSMProxy* writer, vtkPVXMLElement* /*xml*/, vtkMTimeType /*time*/)
{
  PreferMask(writer);
  ListSourceFiles(writer);
}
