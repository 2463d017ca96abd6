#include "vtkGPUMedian.h"

#include "vtkVoxelCutArrays.h"
#include "vtkVoxelCutDescription.h"
#include "vtkVoxelCutGuard.h"
#include "vtkVoxelCutImageInput.h"
#include "vtkVoxelCutPiece.h"

#include "Denoise/Median.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

vtkStandardNewMacro(vtkGPUMedian);

using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace
{

/// The input's points, less the margin that was asked for only to filter the rest.
voxelcut::Region OutputRegion(vtkInformation* inInfo, vtkInformation* outInfo, vtkImageData* image,
  const voxelcut::Index3& reach)
{
  voxelcut::Region region = vtkVoxelCut::ToRegion(image->GetExtent());
  const voxelcut::Region whole = vtkVoxelCut::ToRegion(inInfo->Get(Pipeline::WHOLE_EXTENT()));
  const voxelcut::Region wanted = vtkVoxelCut::ToRegion(outInfo->Get(Pipeline::UPDATE_EXTENT()));
  if (!vtkVoxelCut::IsPiece(inInfo))
  {
    return IsEmpty(Shared(region, wanted)) ? region : Shared(region, wanted);
  }
  const voxelcut::Region owned = vtkVoxelCut::OwnedCells(image, true);
  const voxelcut::Index3 size = region.Size();
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const int ghostsAfter = std::max(0, size[axis] - 2 - owned.last[axis]);
    region.first[axis] +=
      region.first[axis] > whole.first[axis] ? std::min(reach[axis], owned.first[axis]) : 0;
    region.last[axis] -=
      region.last[axis] < whole.last[axis] ? std::min(reach[axis], ghostsAfter) : 0;
  }
  return region;
}

}

vtkGPUMedian::vtkGPUMedian()
{
  this->SetInputArrayToProcess(
    0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS_THEN_CELLS, vtkDataSetAttributes::SCALARS);
}

int vtkGPUMedian::RequestInformation(
  vtkInformation* /*request*/, vtkInformationVector** /*input*/, vtkInformationVector* /*output*/)
{
  return 1;
}

int vtkGPUMedian::RequestUpdateExtent(vtkInformation* /*request*/,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
  vtkInformation* outInfo = outputVector->GetInformationObject(0);
  const int reach = std::clamp(this->KernelSize / 2, 0, 3);
  inInfo->Remove(Pipeline::EXACT_EXTENT());
  if (vtkVoxelCut::IsPiece(inInfo))
  {
    inInfo->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(),
      outInfo->Get(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS()) + reach);
    return 1;
  }
  voxelcut::Region region = vtkVoxelCut::ToRegion(outInfo->Get(Pipeline::UPDATE_EXTENT()));
  if (!IsEmpty(region))
  {
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      region.first[axis] -= axis == 2 && this->PerSlice ? 0 : reach;
      region.last[axis] += axis == 2 && this->PerSlice ? 0 : reach;
    }
    region = Shared(region, vtkVoxelCut::ToRegion(inInfo->Get(Pipeline::WHOLE_EXTENT())));
    inInfo->Set(Pipeline::UPDATE_EXTENT(), vtkVoxelCut::ToExtent(region).data(), 6);
  }
  return 1;
}

int vtkGPUMedian::RequestData(vtkInformation* /*request*/, vtkInformationVector** inputVector,
  vtkInformationVector* outputVector)
{
  vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
  vtkImageData* image = vtkImageData::GetData(inInfo);
  vtkImageData* output = vtkImageData::GetData(outputVector);
  output->Initialize();
  this->Execution.Record({}, this);

  const auto work = [&](const voxelcut::Progress& progress)
  {
    voxelcut::MedianRequest request = { this->KernelSize, this->PerSlice != 0 };
    request.Check();
    const bool isPiece = vtkVoxelCut::IsPiece(inInfo);
    if (isPiece && image->GetNumberOfPoints() == 0)
    {
      return;
    }
    int association = vtkDataObject::FIELD_ASSOCIATION_NONE;
    vtkAbstractArray* array = this->GetInputAbstractArrayToProcess(0, inputVector, association);
    vtkVoxelCut::ImageInput input;
    input.Set(this, image, array, association, 0);
    const voxelcut::Region points =
      OutputRegion(inInfo, outputVector->GetInformationObject(0), image, request.Reach());
    const voxelcut::Region region = input.SamplesOf(points);
    request.region = region;

    const int components = input.Volume.stride;
    const auto filtered = vtkVoxelCut::Allocate(input.VTKType, input.Array->GetName(), components,
      static_cast<vtkIdType>(voxelcut::VoxelCount(region.Size())));
    filtered->CopyComponentNames(input.Array);
    voxelcut::RangeFinder ranges(input.Volume.type, 1);
    request.ranges = &ranges;
    voxelcut::MedianFilter median;
    median.SetOptions(this->Execution.GetOptions(isPiece));
    for (int component = 0; component < components; ++component)
    {
      const std::size_t offset = component * SizeOf(input.Volume.type);
      voxelcut::Volume volume = input.Volume;
      volume.data = static_cast<const char*>(volume.data) + offset;
      median.Apply(volume, request, static_cast<char*>(vtkVoxelCut::Values(filtered)) + offset,
        components, progress.Part(1.0 * component / components, (component + 1.0) / components));
    }
    if (components == 1)
    {
      vtkVoxelCut::Describe(filtered, { ranges.Found() });
    }

    // Assembled aside, so that a failure leaves the output empty.
    vtkNew<vtkImageData> result;
    result->ShallowCopy(image);
    const int place = input.OnCells ? vtkDataObject::CELL : vtkDataObject::POINT;
    vtkDataSetAttributes* arrays = result->GetAttributes(place);
    int role = -1;
    for (int i = arrays->GetNumberOfArrays() - 1; i >= 0; --i)
    {
      if (arrays->GetAbstractArray(i) == input.Array)
      {
        role = arrays->IsArrayAnAttribute(i);
        arrays->RemoveArray(i);
      }
    }
    result->Crop(vtkVoxelCut::ToExtent(points).data());
    const int added = arrays->AddArray(filtered);
    if (role >= 0)
    {
      arrays->SetActiveAttribute(added, role);
    }
    output->ShallowCopy(result);
    vtkVoxelCut::Publish(output, voxelcut::Threads(this->GetNumberOfThreads()));
    this->Execution.Record(median.Report(), this);
  };
  this->ErrorCode = vtkVoxelCut::Guard(this, this->Execution.LastError, work);
  return 1;
}

void vtkGPUMedian::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "KernelSize: " << this->KernelSize << "\n";
  os << indent << "PerSlice: " << this->PerSlice << "\n";
  this->Execution.Print(os, indent);
}
