#include "vtkVoxelCutLegend.h"

#include <vtkCommand.h>
#include <vtkDataObject.h>
#include <vtkNew.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMStringVectorProperty.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkWeakPointer.h>

#include <string>
#include <utility>
#include <vector>

namespace vtkVoxelCut
{
namespace
{

void ColourByLabels(vtkSMProxy* display)
{
  vtkSMPropertyHelper(display, "ColorArrayName")
    .SetInputArrayToProcess(vtkDataObject::CELL, "Colors");
  vtkSMPropertyHelper(display, "MapScalars").Set(0);
}

/// The triangles have their colours themselves, so the colour map serves only as their legend.
class LegendKeeper : public vtkCommand
{
public:
  static LegendKeeper* New() { return new LegendKeeper; }

  void Execute(vtkObject* caller, unsigned long /*event*/, void* /*data*/) override
  {
    if (!this->Filter)
    {
      return;
    }
    auto* legend = vtkSMStringVectorProperty::SafeDownCast(this->Filter->GetProperty("Legend"));
    this->Filter->UpdatePropertyInformation(legend);
    if (legend->GetElements() == this->Shown)
    {
      return;
    }
    this->Shown = legend->GetElements();
    std::vector<std::string> annotations;
    std::vector<double> colours;
    for (std::size_t i = 0; i < this->Shown.size(); ++i)
    {
      i % 5 < 2 ? annotations.push_back(this->Shown[i])
                : colours.push_back(std::stoi(this->Shown[i]) / 255.0);
    }
    vtkNew<vtkSMTransferFunctionManager> maps;
    vtkSMProxy* map =
      maps->GetColorTransferFunction("Colors", this->Filter->GetSessionProxyManager());
    vtkSMPropertyHelper(map, "IndexedLookup").Set(1);
    vtkSMPropertyHelper(map, "AnnotationsInitialized").Set(1);
    vtkSMPropertyHelper(map, "IndexedColors")
      .Set(colours.data(), static_cast<unsigned>(colours.size()));
    vtkSMStringVectorProperty::SafeDownCast(map->GetProperty("Annotations"))
      ->SetElements(annotations);
    map->UpdateVTKObjects();
    if (vtkSMProxy* display = vtkSMProxy::SafeDownCast(caller);
        std::exchange(this->AwaitsLabels, false))
    {
      ColourByLabels(display);
      vtkSMPropertyHelper(display, "LookupTable").Set(map);
      display->UpdateVTKObjects();
    }
  }

  vtkWeakPointer<vtkSMProxy> Filter;
  /// ParaView warns about a display that is coloured by an array without values.
  bool AwaitsLabels = false;

private:
  std::vector<std::string> Shown;
};

}

void ShowLabelColours(vtkSMProxy* display, bool isNew)
{
  const vtkSMPropertyHelper input(display, "Input");
  vtkSMProxy* filter = input.GetNumberOfElements() > 0 ? input.GetAsProxy() : nullptr;
  if (!filter || !filter->GetProperty("Legend"))
  {
    return;
  }
  // GPU Simplify takes surfaces without labels too.
  filter->UpdatePropertyInformation(filter->GetProperty("Legend"));
  const bool hasLabels = vtkSMPropertyHelper(filter, "Legend").GetNumberOfElements() > 0;
  if (filter->GetProperty("Triangles") && !hasLabels)
  {
    return;
  }
  hasLabels&& isNew ? ColourByLabels(display) : void();
  vtkNew<LegendKeeper> keeper;
  keeper->AwaitsLabels = !hasLabels;
  keeper->Filter = filter;
  keeper->Execute(display, vtkCommand::UpdateDataEvent, nullptr);
  display->AddObserver(vtkCommand::UpdateDataEvent, keeper);
}

}
