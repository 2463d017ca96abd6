#include "Pipeline/vtkVoxelCutPiece.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortVectorKey.h>
#include <vtkInformationKey.h>
#include <vtkInformationVector.h>
#include <vtkNew.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkUnsignedCharArray.h>

namespace vtkVoxelCut
{
namespace
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

/// Empty for composite data, whose blocks have extents of their own.
voxelcut::Region WholeOf(vtkInformation* inInfo)
{
  return vtkImageData::GetData(inInfo) && inInfo->Has(Pipeline::WHOLE_EXTENT())
    ? voxelcut::ToRegion(inInfo->Get(Pipeline::WHOLE_EXTENT()))
    : voxelcut::Nothing;
}

/// A surface has no extent, so a filter downstream passes on one that is meant for something else.
voxelcut::Region ExtentForSurface(vtkInformation* outInfo)
{
  return vtkExecutive::CONSUMERS()->Length(outInfo) == 0 && outInfo->Has(Pipeline::UPDATE_EXTENT())
    ? voxelcut::ToRegion(outInfo->Get(Pipeline::UPDATE_EXTENT()))
    : voxelcut::Everything;
}

/// The pipeline compares extents only for images, and would take the surface of one for another's.
class SurfaceExtentKey : public vtkInformationKey
{
public:
  SurfaceExtentKey()
    : vtkInformationKey("SURFACE_EXTENT", "vtkVoxelCut")
  {
  }

  void Remember(vtkInformation* outInfo)
  {
    const vtkNew<vtkInformation> value;
    value->Set(Pipeline::UPDATE_EXTENT(), ToExtent(ExtentForSurface(outInfo)).data(), 6);
    this->SetAsObjectBase(outInfo, value);
  }

  bool NeedToExecute(vtkInformation* outInfo, vtkInformation* /*data*/) override
  {
    vtkInformation* value = vtkInformation::SafeDownCast(this->GetAsObjectBase(outInfo));
    return !(
      voxelcut::ToRegion(value->Get(Pipeline::UPDATE_EXTENT())) == ExtentForSurface(outInfo));
  }

  void ShallowCopy(vtkInformation* /*from*/, vtkInformation* /*to*/) override {}
};

}

Piece::Piece(vtkInformation* request, vtkInformationVector* outputVector, bool heedsExtent)
{
  vtkInformation* info =
    outputVector->GetInformationObject(std::max(0, request->Get(Pipeline::FROM_OUTPUT_PORT())));
  *this = Piece(
    info->Get(Pipeline::UPDATE_PIECE_NUMBER()), info->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()));
  this->GhostLevels = this->Count > 1 ? info->Get(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS()) : 0;
  if (heedsExtent && info->Has(Pipeline::UPDATE_EXTENT()))
  {
    this->Extent = voxelcut::ToRegion(info->Get(Pipeline::UPDATE_EXTENT()));
  }
}

Piece Piece::OfSurface(vtkInformation* request, vtkInformationVector* outputVector)
{
  static auto* const key = new SurfaceExtentKey; // Pipelines may outlive static objects.
  vtkInformation* outInfo = outputVector->GetInformationObject(0);
  if (request->Has(Pipeline::REQUEST_DATA()))
  {
    key->Remember(outInfo);
  }
  Piece piece(request, outputVector, false);
  piece.Extent = ExtentForSurface(outInfo);
  return piece;
}

Piece::Piece(int number, int count)
  : Number(std::max(number, 0))
  , Count(std::max(count, 1))
  , Processes(number, count)
{
}

Piece Piece::Agreed(vtkInformation* inInfo) const
{
  struct Wish
  {
    voxelcut::Region Extent;
    voxelcut::Region Whole;
    int GhostLevels;
  };
  const auto include = [](voxelcut::Region& all, const voxelcut::Region& one) {
    all = IsEmpty(one) ? all : IsEmpty(all) ? one : Joined(all, one);
  };
  Piece agreed = *this;
  for (const auto& [extent, whole, ghostLevels] : this->Processes.Joined(
         std::vector<Wish>{ { this->Extent, WholeOf(inInfo), this->GhostLevels } }))
  {
    include(agreed.Extent, extent);
    include(agreed.WholeOfAll, whole);
    agreed.GhostLevels = std::max(agreed.GhostLevels, ghostLevels);
  }
  return agreed;
}

voxelcut::Region Piece::Slab(const voxelcut::Region& points, int ghostLevels) const
{
  if (IsEmpty(points))
  {
    return voxelcut::Nothing;
  }
  const std::size_t axis = points.Size()[2] > 1 ? 2 : 1;
  const std::int64_t cells = points.Size()[axis] - 1;
  const std::int64_t slabs = std::clamp<std::int64_t>(cells, 1, this->Count);
  voxelcut::Region slab = points;
  slab.first[axis] = points.first[axis] + static_cast<int>(cells * this->Number / slabs);
  slab.last[axis] = points.first[axis] + static_cast<int>(cells * (this->Number + 1) / slabs);
  return this->Number < slabs ? Shared(Padded(slab, ghostLevels), points) : voxelcut::Nothing;
}

bool Piece::SplitsItself(vtkInformation* inInfo) const
{
  return this->Count > this->Processes.Count() && !IsEmpty(WholeOf(inInfo));
}

voxelcut::Region Piece::Wanted(vtkInformation* inInfo, int ghostLevels) const
{
  const voxelcut::Region whole = IsEmpty(this->WholeOfAll) ? WholeOf(inInfo) : this->WholeOfAll;
  if (this->SplitsItself(inInfo))
  {
    return this->Slab(Shared(whole, this->Extent), ghostLevels);
  }
  return Holds(this->Extent, whole) ? voxelcut::Everything : Shared(whole, this->Extent);
}

voxelcut::Region Piece::WantedInOne(vtkInformation* inInfo) const
{
  return this->SplitsItself(inInfo) && this->Number > 0 ? voxelcut::Nothing : voxelcut::Everything;
}

void Piece::Request(vtkInformation* inInfo, const voxelcut::Region& points, int margin) const
{
  // An exact extent would make the pipeline crop a copy of the input.
  inInfo->Remove(Pipeline::EXACT_EXTENT());
  if (inInfo->Has(Pipeline::WHOLE_EXTENT()))
  {
    const voxelcut::Region whole = voxelcut::ToRegion(inInfo->Get(Pipeline::WHOLE_EXTENT()));
    inInfo->Set(
      Pipeline::UPDATE_EXTENT(), ToExtent(Shared(Padded(points, margin), whole)).data(), 6);
  }
  const bool isSplit = this->Count > 1 && !this->SplitsItself(inInfo);
  inInfo->Set(Pipeline::UPDATE_PIECE_NUMBER(), isSplit ? this->Number : 0);
  inInfo->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), isSplit ? this->Count : 1);
  inInfo->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), isSplit ? margin : 0);
}

void Piece::Crop(vtkInformation* inInfo, const voxelcut::Region& points, vtkImageData* image) const
{
  image->Crop(ToExtent(points).data());
  if (!this->SplitsItself(inInfo) || this->GhostLevels == 0)
  {
    return;
  }
  for (const int place : { vtkDataObject::POINT, vtkDataObject::CELL })
  {
    vtkDataSetAttributes* arrays = image->GetAttributes(place);
    if (vtkDataArray* shared = arrays->GetArray(vtkDataSetAttributes::GhostArrayName()))
    {
      vtkNew<vtkUnsignedCharArray> own; // The input's blanking must not be written to.
      own->DeepCopy(shared);
      arrays->AddArray(own);
    }
  }
  image->GenerateGhostArray(ToExtent(this->Wanted(inInfo)).data());
}

void Piece::Complete(vtkInformationVector* outputVector) const
{
  if (vtkImageData* output = vtkImageData::GetData(outputVector); output && this->Count > 1)
  {
    output->GetInformation()->Set(
      vtkDataObject::ALL_PIECES_EXTENT(), ToExtent(this->Extent).data(), 6);
  }
}

}
