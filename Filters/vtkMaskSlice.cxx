#include "vtkMaskSlice.h"

#include "vtkVoxelCutGuard.h"
#include "vtkVoxelCutImageInput.h"
#include "vtkVoxelCutPiece.h"

#include "Core/Grid.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

vtkStandardNewMacro(vtkMaskSlice);

namespace
{

/// One slice of the input's samples. A pixel (u, v) covers u - 0.5 to u + 0.5, and likewise v.
struct Pixels
{
  voxelcut::WorldMap Map;
  voxelcut::Index3 Size;
  int Normal;
  int Slice;

  int Axis(int side) const
  {
    return side == 0 ? (this->Normal == 0 ? 1 : 0) : (this->Normal == 2 ? 1 : 2);
  }
  int Width() const { return this->Size[this->Axis(0)]; }
  int Height() const { return this->Size[this->Axis(1)]; }

  vtkIdType Id(int u, int v) const
  {
    voxelcut::Index3 voxel = { this->Slice, this->Slice, this->Slice };
    voxel[this->Axis(0)] = u;
    voxel[this->Axis(1)] = v;
    return static_cast<vtkIdType>(voxelcut::OffsetIn(this->Size, voxel));
  }

  /// The low corner of a pixel, `lift` slices above it.
  voxelcut::Vector3 Corner(int u, int v, double lift = 0) const
  {
    double index[3] = {};
    index[this->Normal] = this->Slice + lift;
    index[this->Axis(0)] = u - 0.5;
    index[this->Axis(1)] = v - 0.5;
    return this->Map.Position(
      this->Map.firstIndex + voxelcut::Vector3{ index[0], index[1], index[2] });
  }
};

vtkIdType Insert(vtkPoints* points, const voxelcut::Vector3& point)
{
  return points->InsertNextPoint(point.x, point.y, point.z);
}

void MakeSlice(const Pixels& pixels, vtkDataSetAttributes* arrays, vtkPolyData* output)
{
  vtkNew<vtkPoints> points;
  vtkNew<vtkCellArray> quads;
  vtkCellData* values = output->GetCellData();
  const vtkIdType step = pixels.Width() + 1;
  values->CopyAllocate(arrays, step * pixels.Height());
  for (int v = 0; v <= pixels.Height(); ++v)
  {
    for (int u = 0; u <= pixels.Width(); ++u)
    {
      const vtkIdType first = Insert(points, pixels.Corner(u, v));
      if (u < pixels.Width() && v < pixels.Height())
      {
        values->CopyData(arrays, pixels.Id(u, v),
          quads->InsertNextCell({ first, first + 1, first + step + 1, first + step }));
      }
    }
  }
  // What marks a ghost point means something else on a cell.
  values->RemoveArray(vtkDataSetAttributes::GhostArrayName());
  output->SetPoints(points);
  output->SetPolys(quads);
}

void MakeOverlay(const Pixels& pixels, vtkDataArray* mask, vtkPolyData* output)
{
  vtkNew<vtkPoints> points;
  vtkNew<vtkCellArray> quads;
  vtkNew<vtkCellArray> lines;
  const auto inside = [&](int u, int v)
  {
    return u >= 0 && u < pixels.Width() && v >= 0 && v < pixels.Height() &&
      mask->GetComponent(pixels.Id(u, v), 0) != 0;
  };
  for (const double lift : { -0.1, 0.1 })
  {
    const auto corner = [&](int u, int v) { return Insert(points, pixels.Corner(u, v, lift)); };
    for (int v = 0; v <= pixels.Height(); ++v)
    {
      int start = 0;
      for (int u = 0; u <= pixels.Width(); ++u)
      {
        const bool here = inside(u, v);
        if (here != inside(u, v - 1))
        {
          lines->InsertNextCell({ corner(u, v), corner(u + 1, v) });
        }
        if (here == inside(u - 1, v))
        {
          continue;
        }
        lines->InsertNextCell({ corner(u, v), corner(u, v + 1) });
        if (!here)
        {
          quads->InsertNextCell(
            { corner(start, v), corner(u, v), corner(u, v + 1), corner(start, v + 1) });
        }
        start = u;
      }
    }
  }
  output->SetPoints(points);
  output->SetPolys(quads);
  output->SetLines(lines);
}

/// The mask, or else the array that says whether the voxels are points or cells.
vtkDataArray* LeadingArray(vtkImageData* image, int& association)
{
  for (const bool mask : { true, false })
  {
    for (const int place : { vtkDataObject::POINT, vtkDataObject::CELL })
    {
      vtkDataSetAttributes* arrays = image->GetAttributes(place);
      vtkDataArray* scalars = arrays->GetScalars() ? arrays->GetScalars() : arrays->GetArray(0);
      if (vtkDataArray* array = mask ? arrays->GetArray("Mask") : scalars)
      {
        association = place;
        return array;
      }
    }
  }
  return nullptr;
}

}

vtkMaskSlice::vtkMaskSlice()
{
  this->SetNumberOfOutputPorts(2);
}

int vtkMaskSlice::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkImageData");
  return 1;
}

int vtkMaskSlice::RequestData(vtkInformation* /*request*/, vtkInformationVector** inputVector,
  vtkInformationVector* outputVector)
{
  vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
  vtkImageData* image = vtkImageData::GetData(inInfo);
  if (image->GetNumberOfPoints() == 0)
  {
    return 1;
  }
  const auto work = [&](const voxelcut::Progress& /*progress*/)
  {
    int association = vtkDataObject::POINT;
    vtkDataArray* array = LeadingArray(image, association);
    vtkVoxelCut::ImageInput input;
    input.Set(this, image, array, association, 0);
    const int* extent = inInfo->Get(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
    const auto [first, last] =
      input.SamplesOf(vtkVoxelCut::ToRegion(extent ? extent : image->GetExtent()));
    const int normal = this->Plane == PLANE_XY ? 2 : this->Plane - PLANE_YZ;
    const Pixels pixels = { MakeWorldMap(input.Geometry), input.Volume.size, normal,
      first[normal] + std::clamp(this->Slice, 0, last[normal] - first[normal]) };

    const int u = pixels.Axis(0);
    const int v = pixels.Axis(1);
    const voxelcut::Vector3 corner = pixels.Corner(first[u], first[v]);
    double* frame = this->Frame;
    for (const voxelcut::Vector3& vector : { corner, pixels.Corner(last[u] + 1, first[v]) - corner,
           pixels.Corner(first[u], last[v] + 1) - corner })
    {
      *frame++ = vector.x;
      *frame++ = vector.y;
      *frame++ = vector.z;
    }
    if (pixels.Slice < 0 || pixels.Slice >= pixels.Size[normal])
    {
      return; // Another piece has it.
    }
    vtkDataSetAttributes* arrays = image->GetAttributes(association);
    MakeSlice(pixels, arrays, vtkPolyData::GetData(outputVector, 0));
    if (vtkDataArray* mask = arrays->GetArray("Mask"))
    {
      MakeOverlay(pixels, mask, vtkPolyData::GetData(outputVector, 1));
    }
  };
  this->ErrorCode = vtkVoxelCut::Guard(this, this->LastError, work);
  return 1;
}

void vtkMaskSlice::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Plane: " << this->Plane << "\n";
  os << indent << "Slice: " << this->Slice << "\n";
}
