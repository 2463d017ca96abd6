#include "vtkMaskSlice.h"

#include "Pipeline/vtkVoxelCutFetcher.h"
#include "Pipeline/vtkVoxelCutGuard.h"
#include "Pipeline/vtkVoxelCutUpdate.h"

#include "Core/JobScope.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkDemandDrivenPipeline.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>

vtkStandardNewMacro(vtkMaskSlice);

namespace
{

/// One slice of the input's samples. A pixel (u, v) covers u - 0.5 to u + 0.5, and likewise v.
struct Pixels
{
  voxelcut::WorldMap Map;
  voxelcut::Volume Volume;
  int Normal;
  int Slice;

  int Axis(int side) const
  {
    return side == 0 ? (this->Normal == 0 ? 1 : 0) : (this->Normal == 2 ? 1 : 2);
  }
  int Width() const { return this->Volume.size[this->Axis(0)]; }
  int Height() const { return this->Volume.size[this->Axis(1)]; }

  vtkIdType Id(int u, int v) const
  {
    voxelcut::Index3 voxel = { this->Slice, this->Slice, this->Slice };
    voxel[this->Axis(0)] = u;
    voxel[this->Axis(1)] = v;
    return static_cast<vtkIdType>(voxelcut::OffsetIn(this->Volume.size, voxel));
  }

  bool Shows(int u, int v) const
  {
    return u >= 0 && u < this->Width() && v >= 0 && v < this->Height() &&
      !this->Volume.IsBlanked(this->Id(u, v));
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

vtkSmartPointer<vtkPolyData> MakeSlice(const Pixels& pixels, vtkDataSetAttributes* arrays)
{
  auto output = vtkSmartPointer<vtkPolyData>::New();
  vtkNew<vtkPoints> points;
  vtkNew<vtkCellArray> quads;
  vtkCellData* values = output->GetCellData();
  const vtkIdType step = pixels.Width() + 1;
  values->CopyAllocate(arrays, step * pixels.Height());
  for (int v = 0; v <= pixels.Height(); ++v)
  {
    voxelcut::JobScope::Pulse();
    for (int u = 0; u <= pixels.Width(); ++u)
    {
      const vtkIdType first = Insert(points, pixels.Corner(u, v));
      if (pixels.Shows(u, v))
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
  return output;
}

vtkSmartPointer<vtkPolyData> MakeOverlay(const Pixels& pixels, vtkDataArray* mask)
{
  auto output = vtkSmartPointer<vtkPolyData>::New();
  vtkNew<vtkPoints> points;
  vtkNew<vtkCellArray> quads;
  vtkNew<vtkCellArray> lines;
  const auto inside = [&](int u, int v)
  { return pixels.Shows(u, v) && mask->GetComponent(pixels.Id(u, v), 0) != 0; };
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
  return output;
}

/// The mask, or else the array that says whether the voxels are points or cells.
vtkDataArray* LeadingArray(vtkImageData* image, int& association)
{
  for (const bool mask : { true, false })
  {
    for (const int place : { vtkDataObject::POINT, vtkDataObject::CELL })
    {
      vtkDataSetAttributes* arrays = image->GetAttributes(place);
      int ghosts = -1;
      arrays->GetArray(vtkDataSetAttributes::GhostArrayName(), ghosts);
      vtkDataArray* scalars =
        arrays->GetScalars() ? arrays->GetScalars() : arrays->GetArray(ghosts == 0 ? 1 : 0);
      if (vtkDataArray* array = mask ? arrays->GetArray("Mask") : scalars)
      {
        association = place;
        return array;
      }
    }
  }
  return nullptr;
}

void Cut(const vtkVoxelCut::SplitImage& image, int normal, int slice)
{
  voxelcut::Region region = image.SamplesIn(image.Whole);
  slice = std::clamp(slice, 0, region.Size()[normal] - 1);
  slice = region.last[normal] = region.first[normal] += slice;
  // One more, to see whether blanked cells surround a sample.
  const vtkVoxelCut::Samples samples =
    vtkVoxelCut::Fetcher().Gather(image, image.PointsOf(voxelcut::Padded(region, 1)), true);
  image.Processes.Together(
    [&]
    {
      if (!samples.Image || IsEmpty(Shared(samples.Region(), region)))
      {
        return;
      }
      vtkVoxelCut::ImageInput input;
      input.Set(samples, 0);
      const Pixels pixels = { MakeWorldMap(input.Geometry), input.Volume, normal,
        slice - samples.Region().first[normal] };
      vtkDataSetAttributes* arrays = samples.Image->GetAttributes(samples.Place());
      vtkDataArray* mask = arrays->GetArray("Mask");
      image.Parts.front().Local->Outputs = { MakeSlice(pixels, arrays),
        mask ? MakeOverlay(pixels, mask) : vtkSmartPointer<vtkPolyData>::New() };
    });
}

const std::vector Products = { vtkVoxelCut::Product::Surface, vtkVoxelCut::Product::Surface };

}

vtkMaskSlice::vtkMaskSlice()
{
  this->SetNumberOfOutputPorts(2);
}

int vtkMaskSlice::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  return vtkVoxelCut::AcceptImagesAndGroups(info);
}

int vtkMaskSlice::FillOutputPortInformation(int /*port*/, vtkInformation* info)
{
  return vtkVoxelCut::LeaveTypeToInput(info);
}

vtkTypeBool vtkMaskSlice::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return request->Has(vtkDemandDrivenPipeline::REQUEST_DATA_OBJECT())
    ? vtkVoxelCut::MakeOutputObjects(inputVector[0], outputVector, Products)
    : this->Superclass::ProcessRequest(request, inputVector, outputVector);
}

int vtkMaskSlice::RequestUpdateExtent(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
  const vtkVoxelCut::Piece piece(request, outputVector, false);
  piece.Request(inInfo, piece.WantedInOne(inInfo), 0);
  return 1;
}

int vtkMaskSlice::RequestData(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkVoxelCut::ClearOutputs(outputVector);
  const auto work = [&](const voxelcut::Progress& progress)
  {
    vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
    const vtkVoxelCut::Piece piece(request, outputVector, false);
    // A filter that has failed has said so, and its slice is simply empty.
    const std::vector<char> filled(
      vtkDataObject::GetData(inInfo)->GetNumberOfElements(vtkDataObject::POINT) > 0 ? 1 : 0);
    if (piece.Processes.Joined(filled).empty())
    {
      return;
    }
    const auto choose = [&](vtkImageData* image)
    {
      int association = vtkDataObject::POINT;
      vtkDataArray* array = LeadingArray(image, association);
      return vtkVoxelCut::CheckedSamples(this, 0, image, array, association);
    };
    const int normal = this->Plane == PLANE_XY ? 2 : this->Plane - PLANE_YZ;
    vtkVoxelCut::Update(inInfo, piece, piece.WantedInOne(inInfo), choose)
      .Run([&](const vtkVoxelCut::SplitImage& image, const voxelcut::Progress& /*part*/)
        { Cut(image, normal, this->Slice); },
        Products, outputVector, progress);
  };
  this->ErrorCode = vtkVoxelCut::Guard(this, this->LastError, 0, work);
  return 1;
}

void vtkMaskSlice::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Plane: " << this->Plane << "\n";
  os << indent << "Slice: " << this->Slice << "\n";
}
