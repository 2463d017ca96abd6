#include "Conversion/vtkVoxelCutGrabCutInput.h"

#include "Conversion/vtkVoxelCutLabels.h"
#include "Conversion/vtkVoxelCutMeshOutput.h"
#include "vtkGPUGrabCut.h"

#include "Core/Boxes.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkPiecewiseFunction.h>
#include <vtkScalarsToColors.h>

#include <algorithm>

namespace vtkVoxelCut
{
namespace
{

using voxelcut::InvalidInput;
using voxelcut::Message;

voxelcut::TransferFunction TransferFunctionOf(vtkGPUGrabCut* filter)
{
  vtkScalarsToColors* colors = filter->GetColorFunction();
  vtkPiecewiseFunction* opacities = filter->GetOpacityFunction();
  voxelcut::TransferFunction transfer;
  if (!colors && !opacities)
  {
    return transfer;
  }
  const double* first = colors ? colors->GetRange() : opacities->GetRange();
  const double* second = opacities ? opacities->GetRange() : first;
  transfer.range = { std::min(first[0], second[0]), std::max(first[1], second[1]) };
  for (int i = 0; i < voxelcut::TransferFunction::Entries; ++i)
  {
    const double share = i / (voxelcut::TransferFunction::Entries - 1.0);
    const double value = transfer.range[0] + share * (transfer.range[1] - transfer.range[0]);
    double rgb[3] = { share, share, share };
    if (colors)
    {
      colors->GetColor(value, rgb);
    }
    const auto unit = [](double v) { return static_cast<float>(v > 0 ? std::min(v, 1.0) : 0); };
    transfer.rgba.push_back({ unit(rgb[0]), unit(rgb[1]), unit(rgb[2]),
      unit(opacities ? opacities->GetValue(value) : 1) });
  }
  return transfer;
}

}

voxelcut::SegmentSettings SettingsOf(vtkGPUGrabCut* filter, const voxelcut::Region& samples)
{
  voxelcut::SegmentSettings settings;
  settings.model = static_cast<voxelcut::GrabCutModel>(filter->GetModel());
  settings.smoothness = filter->GetSmoothnessFactor();
  if (std::array<int, 6> extent{}; filter->GetUseBox())
  {
    filter->GetBoxExtent(extent.data());
    settings.extent =
      extent == voxelcut::ToExtent(voxelcut::Nothing) ? std::nullopt : std::optional(extent);
    filter->GetBoxPosition(settings.box.position.data());
    filter->GetBoxLength(settings.box.length.data());
    filter->GetBoxRotation(settings.box.degrees.data());
  }
  settings.automaticBoxIn = filter->GetAutomaticBox() ? std::optional(samples) : std::nullopt;
  settings.asColour = filter->GetComponentsAsColor() && filter->GetArrayComponent() == 0;
  settings.transfer = TransferFunctionOf(filter);
  settings.alpha = filter->GetComputeAlpha() != 0;
  if (filter->GetComputeSurface())
  {
    settings.surface.emplace().improve = filter->GetImproveTriangles() != 0;
    settings.surface->smoothing = filter->GetSmoothing();
    PrepareForOutput(*settings.surface);
  }
  return settings;
}

Samples TrimapOf(vtkGPUGrabCut* filter, vtkImageData* image, bool onCells)
{
  const int association = onCells ? vtkDataObject::CELL : vtkDataObject::POINT;
  vtkDataSetAttributes* arrays = image->GetAttributes(association);
  vtkDataArray* array = arrays->GetScalars();
  // Or else the only one, beside the flags of ghost cells.
  int ghosts = -1;
  arrays->GetArray(vtkDataSetAttributes::GhostArrayName(), ghosts);
  if (!array && arrays->GetNumberOfArrays() == (ghosts < 0 ? 1 : 2))
  {
    array = arrays->GetArray(ghosts == 0 ? 1 : 0);
  }
  if (!array)
  {
    throw InvalidInput(Message(
      "The trimap has no active scalars on its ", onCells ? "cells" : "points", ". Give it some."));
  }
  return CheckedSamples(filter, 1, image, array, association);
}

}
