#include "vtkVoxelCutGrabCutInput.h"

#include "vtkGPUGrabCut.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPiecewiseFunction.h>
#include <vtkScalarsToColors.h>
#include <vtkTransform.h>

#include <algorithm>
#include <cmath>

namespace vtkVoxelCut
{
namespace
{

using voxelcut::InvalidInput;
using voxelcut::Message;

/// Far enough to be outside any volume, and near enough for sums not to overflow.
int ToIndex(double index)
{
  return static_cast<int>(std::clamp(index, -1e9, 1e9));
}

voxelcut::Region WorldBox(vtkGPUGrabCut* filter, const voxelcut::Geometry& geometry)
{
  const double* length = filter->GetBoxLength();
  const double* degrees = filter->GetBoxRotation();
  vtkNew<vtkTransform> place; // In the order of vtkBoxRepresentation.
  place->Translate(filter->GetBoxPosition());
  place->RotateZ(degrees[2]);
  place->RotateX(degrees[0]);
  place->RotateY(degrees[1]);
  const voxelcut::WorldMap map = MakeWorldMap(geometry);
  std::array<std::vector<double>, 3> indices;
  for (int corner = 0; corner < 8; ++corner)
  {
    const double* world = place->TransformDoublePoint(
      (corner & 1) * length[0], (corner >> 1 & 1) * length[1], (corner >> 2) * length[2]);
    const voxelcut::Vector3 index = map.SampleIndex({ world[0], world[1], world[2] });
    if (!std::isfinite(index.x + index.y + index.z) ||
      std::min({ length[0], length[1], length[2] }) < 0)
    {
      throw InvalidInput(Message("The box has the sides ", length[0], ", ", length[1], ", ",
        length[2], ". Give it finite bounds, each axis with its low end first."));
    }
    indices[0].push_back(index.x);
    indices[1].push_back(index.y);
    indices[2].push_back(index.z);
  }
  voxelcut::Region box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto [low, high] = std::minmax_element(indices[axis].begin(), indices[axis].end());
    box.first[axis] = ToIndex(std::ceil(*low - 1e-6));
    box.last[axis] = ToIndex(std::floor(*high + 1e-6));
    if (box.first[axis] > box.last[axis]) // It lies between two slices.
    {
      box.first[axis] = box.last[axis] = ToIndex(std::round((*low + *high) / 2));
    }
  }
  return box;
}

/// The farthest that a corner of one grid lies from the same corner of the other, in voxels.
double Misalignment(const ImageInput& a, const ImageInput& b)
{
  const voxelcut::WorldMap mapA = MakeWorldMap(a.Geometry);
  const voxelcut::WorldMap mapB = MakeWorldMap(b.Geometry);
  double worst = 0;
  for (int corner = 0; corner < 8; ++corner)
  {
    const auto at = [&](int axis) { return (corner >> axis & 1) * (a.Volume.size[axis] - 1.0); };
    const voxelcut::Vector3& first = mapB.firstIndex;
    const voxelcut::Vector3 index =
      mapA.SampleIndex(mapB.Position({ first.x + at(0), first.y + at(1), first.z + at(2) }));
    worst = std::max(worst, std::hypot(index.x - at(0), index.y - at(1), index.z - at(2)));
  }
  return worst;
}

}

std::optional<voxelcut::Region> BoxOf(vtkGPUGrabCut* filter, const voxelcut::Geometry& geometry)
{
  const int* extent = filter->GetBoxExtent();
  const int none[6] = { 0, -1, 0, -1, 0, -1 };
  const double* length = filter->GetBoxLength();
  if (filter->GetUseBox() && !std::equal(extent, extent + 6, none))
  {
    voxelcut::Region box;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const double first = std::floor(geometry.firstIndex[axis]);
      box.first[axis] = ToIndex(extent[2 * axis] - first);
      box.last[axis] = ToIndex(extent[2 * axis + 1] - first);
    }
    return box;
  }
  if (filter->GetUseBox() && (length[0] != 0 || length[1] != 0 || length[2] != 0))
  {
    return WorldBox(filter, geometry);
  }
  return std::nullopt;
}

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

void CheckTrimapGrid(const ImageInput& input, const ImageInput& trimap)
{
  const auto& size = trimap.Volume.size;
  if (size != input.Volume.size)
  {
    throw InvalidInput(Message("The trimap is on another grid: it has ", voxelcut::SizeText(size),
      " samples, and the input ", voxelcut::SizeText(input.Volume.size),
      ". Resample it to the input."));
  }
  if (Misalignment(input, trimap) > 0.01)
  {
    throw InvalidInput(
      Message("The trimap is on another grid: it lies up to ", Misalignment(input, trimap),
        " voxels off the input. Give it the input's origin, spacing and direction."));
  }
}

}
