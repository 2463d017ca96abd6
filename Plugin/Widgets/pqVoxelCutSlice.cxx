#include "pqVoxelCutSlice.h"

#include "pqVoxelCutVersions.h"
#include "vtkPVGreyLevelsInformation.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqDataRepresentation.h>
#include <pqPipelineSource.h>
#include <pqRenderView.h>
#include <pqServerManagerModel.h>
#include <pqUndoStack.h>
#include <vtkMath.h>
#include <vtkNew.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMParaViewPipelineControllerWithRendering.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMTrace.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMTransferFunctionProxy.h>
#include <vtkSMViewProxy.h>

#include <cmath>
#include <optional>

double pqVoxelCutFrame::diagonal() const
{
  return (this->Across + this->Up).Norm();
}

bool pqVoxelCutFrame::contains(const vtkVector3d& point) const
{
  const vtkVector3d offset = point - this->Corner;
  const vtkVector3d area = this->Across.Cross(this->Up);
  const auto within = [&](const vtkVector3d& part)
  { return std::abs(part.Dot(area) / area.Dot(area) - 0.5) < 0.5 - 1e-9; };
  return within(offset.Cross(this->Up)) && within(this->Across.Cross(offset));
}

namespace pqVoxelCutSlice
{
namespace
{

pqPipelineSource* create(pqPipelineSource* cut)
{
  const auto slice = vtkSmartPointer<vtkSMProxy>::Take(
    cut->getProxy()->GetSessionProxyManager()->NewProxy("filters", "MaskSlice"));
  vtkNew<vtkSMParaViewPipelineController> controller;
  controller->PreInitializeProxy(slice);
  vtkSMPropertyHelper(slice, "Input").Set(cut->getProxy(), 0);
  controller->PostInitializeProxy(slice);
  // A new filter becomes the active one, which would take the brush's panel away.
  const QSignalBlocker unnoticed(pqActiveObjects::instance());
  controller->RegisterPipelineProxy(slice);
  pqActiveObjects::instance().setActiveSource(cut);
  return pqApplicationCore::instance()->getServerManagerModel()->findItem<pqPipelineSource*>(slice);
}

/// Whether the map has ParaView's own colours, over whatever range.
bool isDefault(vtkSMProxy* colors)
{
  const auto coloursOf = [](vtkSMProxy* map)
  {
    std::vector<double> points = vtkSMPropertyHelper(map, "RGBPoints").GetDoubleArray();
    for (std::size_t value = 0; value < points.size(); value += 4)
    {
      points[value] = 0;
    }
    return points;
  };
  return coloursOf(colors) ==
    coloursOf(colors->GetSessionProxyManager()->GetPrototypeProxy(
      colors->GetXMLGroup(), colors->GetXMLName()));
}

/// Of an array of the slice's input, if filler or padding lies beyond it.
std::optional<vtkVector2d> rangeWithoutFiller(vtkSMProxy* slice, const char* array)
{
  const vtkSMPropertyHelper input(slice, "Input");
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  for (const int association : { vtkDataObject::POINT, vtkDataObject::CELL })
  {
    vtkPVArrayInformation* whole =
      source->GetDataInformation(input.GetOutputPort())->GetArrayInformation(array, association);
    if (whole && whole->GetNumberOfComponents() == 1)
    {
      vtkNew<vtkPVGreyLevelsInformation> information;
      information->SelectArray(static_cast<int>(input.GetOutputPort()), association, array, 0);
      source->GatherInformation(information);
      vtkVector2d range;
      information->GetLevels()->GetRange(range.GetData());
      const double* all = whole->GetComponentFiniteRange(0);
      const bool isNarrower = range[0] < range[1] && (range[0] > all[0] || range[1] < all[1]);
      return isNarrower ? std::optional(range) : std::nullopt;
    }
  }
  return std::nullopt;
}

void styleSlice(vtkSMProxy* display, vtkSMProxy* slice, const char* array)
{
  // The map's range is then fixed, which must not hold for other scans.
  const std::optional<vtkVector2d> measured = rangeWithoutFiller(slice, array);
  if (measured)
  {
    vtkSMPropertyHelper(display, "UseSeparateColorMap").Set(1);
  }
  pqVoxelCutColoring::SetScalarColoring(display, array, vtkDataObject::CELL);
  vtkSMProxy* colors = vtkSMPropertyHelper(display, "LookupTable").GetAsProxy();
  // The red of ParaView's default map would hide the mask.
  if (colors && isDefault(colors))
  {
    SM_SCOPED_TRACE(CallMethod).arg(colors).arg("ApplyPreset").arg("Grayscale").arg(true);
    vtkSMTransferFunctionProxy::ApplyPreset(colors, "Grayscale");
  }
  pqVoxelCutColoring::RescaleTransferFunctionToDataRange(display, true, false);
  if (colors && measured)
  {
    SM_SCOPED_TRACE(PropertiesModified).arg(colors);
    vtkSMTransferFunctionProxy::RescaleTransferFunction(colors, measured->GetData());
    vtkSMPropertyHelper(colors, "AutomaticRescaleRangeMode")
      .Set(vtkSMTransferFunctionManager::NEVER);
    colors->UpdateVTKObjects();
  }
}

void styleOverlay(vtkSMProxy* display)
{
  const double orange[3] = { 1, 0.55, 0 };
  vtkSMPropertyHelper(display, "AmbientColor").Set(orange, 3);
  vtkSMPropertyHelper(display, "Opacity").Set(0.35);
  vtkSMPropertyHelper(display, "LineWidth").Set(3);
}

}

pqPipelineSource* find(pqPipelineSource* cut)
{
  for (pqPipelineSource* consumer : cut->getAllConsumers())
  {
    if (QString(consumer->getProxy()->GetXMLName()) == "MaskSlice")
    {
      return consumer;
    }
  }
  return nullptr;
}

pqPipelineSource* show(pqPipelineSource* cut, pqRenderView* view)
{
  const pqScopedUndoSet step(QObject::tr("Show the Mask Slice"));
  pqPipelineSource* slice = find(cut);
  slice = slice ? slice : create(cut);
  vtkNew<vtkSMParaViewPipelineControllerWithRendering> controller;
  for (const int port : { 0, 1 })
  {
    const bool isNew = !slice->getRepresentation(port, view);
    vtkSMProxy* display = controller->Show(slice->getSourceProxy(), port, view->getViewProxy());
    if (display && isNew)
    {
      SM_SCOPED_TRACE(PropertiesModified).arg(display);
      // Unlit, so that a colour means the same from every side.
      vtkSMPropertyHelper(display, "Ambient").Set(1);
      vtkSMPropertyHelper(display, "Diffuse").Set(0);
      port == 0 ? styleSlice(display, slice->getProxy(),
                    vtkSMPropertyHelper(cut->getProxy(), "Scalars").GetInputArrayNameToProcess())
                : styleOverlay(display);
      display->UpdateVTKObjects();
    }
  }
  return slice;
}

void colorBy(pqPipelineSource* slice, const QString& array)
{
  const pqScopedUndoExclude noStep;
  for (pqDataRepresentation* shown : slice->getRepresentations(0, nullptr))
  {
    styleSlice(shown->getProxy(), slice->getProxy(), array.toUtf8().constData());
    shown->renderViewEventually();
  }
}

void set(pqPipelineSource* slice, const char* property, int value)
{
  // Looking through the slices is no edit, and would bury the strokes in the list of undos.
  const pqScopedUndoExclude noStep;
  vtkSMProxy* proxy = slice->getProxy();
  SM_SCOPED_TRACE(PropertiesModified).arg(proxy);
  vtkSMPropertyHelper(proxy, property).Set(value);
  if (QString(property) == "Plane")
  {
    proxy->GetProperty("Slice")->ResetToDomainDefaults();
  }
  proxy->UpdateVTKObjects();
  slice->renderAllViews();
}

pqVoxelCutFrame frameOf(pqPipelineSource* slice)
{
  slice->updatePipeline();
  slice->getProxy()->UpdatePropertyInformation();
  double numbers[9] = {};
  vtkSMPropertyHelper(slice->getProxy(), "Frame").Get(numbers, 9);
  return { vtkVector3d(numbers), vtkVector3d(numbers + 3), vtkVector3d(numbers + 6) };
}

void face(const pqVoxelCutFrame& frame, pqRenderView* view)
{
  if (frame.isEmpty())
  {
    return;
  }
  const pqScopedUndoExclude noStep;
  vtkSMProxy* camera = view->getProxy();
  const QSize size = view->getSize();
  const double halfHeight = 0.55 *
    std::max(frame.Up.Norm(), frame.Across.Norm() * size.height() / std::max(size.width(), 1));
  const double halfAngle =
    vtkMath::RadiansFromDegrees(vtkSMPropertyHelper(camera, "CameraViewAngle").GetAsDouble() / 2);
  const vtkVector3d centre = frame.Corner + (frame.Across + frame.Up) * 0.5;
  const vtkVector3d eye = centre + frame.normal() * (halfHeight / std::tan(halfAngle));
  vtkSMPropertyHelper(camera, "CameraFocalPoint").Set(centre.GetData(), 3);
  vtkSMPropertyHelper(camera, "CenterOfRotation").Set(centre.GetData(), 3);
  vtkSMPropertyHelper(camera, "CameraPosition").Set(eye.GetData(), 3);
  vtkSMPropertyHelper(camera, "CameraViewUp").Set(frame.Up.Normalized().GetData(), 3);
  vtkSMPropertyHelper(camera, "CameraParallelScale").Set(halfHeight);
  camera->UpdateVTKObjects();
  view->render();
}

}
