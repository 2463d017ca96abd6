#include "vtkVoxelCutGatheredImage.h"

#include "vtkVoxelCutArrays.h"
#include "vtkVoxelCutPiece.h"

#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <cmath>

namespace vtkVoxelCut
{
namespace
{

vtkDataSetAttributes* ArraysOf(vtkImageData* image, const ImageInput& input)
{
  return image->GetAttributes(input.OnCells ? vtkDataObject::CELL : vtkDataObject::POINT);
}

bool HaveSameContents(vtkImageData* a, vtkImageData* b, const ImageInput& input)
{
  vtkDataArray* first = ArraysOf(a, input)->GetScalars();
  vtkDataArray* second = ArraysOf(b, input)->GetScalars();
  const auto same = [](const auto* x, const auto* y, int count)
  { return std::equal(x, x + count, y); };
  return first && same(a->GetExtent(), b->GetExtent(), 6) &&
    same(a->GetOrigin(), b->GetOrigin(), 3) && same(a->GetSpacing(), b->GetSpacing(), 3) &&
    same(a->GetDirectionMatrix()->GetData(), b->GetDirectionMatrix()->GetData(), 9) &&
    first->GetDataType() == second->GetDataType() &&
    first->GetNumberOfValues() == second->GetNumberOfValues() &&
    std::memcmp(
      Values(first), Values(second), first->GetNumberOfValues() * first->GetDataTypeSize()) == 0;
}

}

void GatheredImage::SetPiece(vtkInformation* inInfo, const ImageInput* piece, const Ranks& ranks)
{
  this->Piece = piece;
  this->Held = { {}, { -1, -1, -1 } };
  if (!piece)
  {
    if (ranks.IsRoot())
    {
      throw voxelcut::InvalidInput(
        "The first rank's piece of the image is empty. Check its source.");
    }
    return;
  }
  const voxelcut::Region whole =
    piece->SamplesOf(ToRegion(inInfo->Get(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT())));
  this->Held = Within(whole, voxelcut::AllOf(piece->Volume.size));
  this->WholeInput = *piece;
  this->WholeInput.Volume.size = whole.Size();
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    this->WholeInput.Geometry.firstIndex[axis] += whole.first[axis];
  }
}

vtkImageData* GatheredImage::Gather(const voxelcut::Region& box, const Ranks& ranks)
{
  this->Box = box;
  const ImageInput& whole = this->WholeInput;
  vtkSmartPointer<vtkDataArray> samples;
  ranks.Together(
    [&]
    {
      if (ranks.IsRoot())
      {
        samples = Allocate(whole.VTKType, "Samples", whole.Volume.stride,
          static_cast<vtkIdType>(voxelcut::VoxelCount(box.Size())));
      }
    });
  ranks.Gather(whole.Volume.data, this->Held, box, whole.Volume.stride * SizeOf(whole.Volume.type),
    samples ? Values(samples) : nullptr);
  if (!ranks.IsRoot())
  {
    return nullptr;
  }
  voxelcut::Region points = box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double first = whole.Geometry.firstIndex[axis];
    points.first[axis] += static_cast<int>(std::floor(first));
    points.last[axis] += static_cast<int>(std::ceil(first));
  }
  const auto image = vtkSmartPointer<vtkImageData>::New();
  image->SetExtent(ToExtent(points).data());
  image->SetOrigin(whole.Geometry.origin.data());
  image->SetSpacing(whole.Geometry.spacing.data());
  image->SetDirectionMatrix(whole.Geometry.direction.data());
  ArraysOf(image, whole)->SetScalars(samples);
  if (!this->Image || !HaveSameContents(this->Image, image, whole))
  {
    this->Image = image;
  }
  return this->Image;
}

void GatheredImage::Scatter(vtkDataArray* onRoot, int vtkType, const char* name, const Ranks& ranks,
  vtkImageData* output) const
{
  const std::size_t count = voxelcut::VoxelCount(this->Box.Size());
  const std::size_t held = this->Piece ? this->Piece->Volume.SampleCount() : 0;
  vtkSmartPointer<vtkDataArray> box = onRoot;
  vtkSmartPointer<vtkDataArray> own;
  ranks.Together(
    [&]
    {
      box = box ? box : Allocate(vtkType, name, 1, static_cast<vtkIdType>(count));
      own = Allocate(vtkType, name, 1, static_cast<vtkIdType>(held));
    });
  const std::size_t width = box->GetDataTypeSize();
  ranks.Broadcast(Values(box), count * width);
  if (this->Piece)
  {
    std::memset(Values(own), 0, held * width);
    CopyShared(Values(box), this->Box, Values(own), this->Held, width);
    ArraysOf(output, *this->Piece)->AddArray(own);
  }
}

}
