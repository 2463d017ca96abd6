#include "Pipeline/vtkVoxelCutUpdate.h"

#include <vtkAlgorithm.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <optional>

namespace vtkVoxelCut
{
namespace
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

}

Update::Update(vtkInformation* inInfo, const Piece& piece, const voxelcut::Region& wanted,
  SplitImage::Chooser choose)
  : IsPlain(vtkImageData::GetData(inInfo) != nullptr)
  , Requested(piece)
  , Whole(this->IsPlain && inInfo->Has(Pipeline::WHOLE_EXTENT())
        ? voxelcut::ToRegion(inInfo->Get(Pipeline::WHOLE_EXTENT()))
        : voxelcut::Nothing)
  , Wanted(wanted)
  , Choose(std::move(choose))
  , Input(vtkDataObject::GetData(inInfo), piece.Processes)
{
}

std::vector<SplitImage> Update::ImagesOf(const Block& block, bool passesOthers) const
{
  const Ranks& ranks = this->Requested.Processes;
  ranks.Together(
    [&]
    {
      for (Leaf* leaf : block.Leaves)
      {
        if (vtkImageData::SafeDownCast(leaf->Data))
        {
          continue;
        }
        if (!passesOthers && leaf->Data->GetNumberOfElements(vtkDataObject::POINT) > 0)
        {
          throw voxelcut::InvalidInput(voxelcut::Message("It is a ", leaf->Data->GetClassName(),
            ", and no image. Take it out of the group, or resample it to an image."));
        }
        if (passesOthers)
        {
          leaf->Outputs[0] = vtk::TakeSmartPointer(leaf->Data->NewInstance());
          leaf->Outputs[0]->ShallowCopy(leaf->Data);
          leaf->IsPassed = true;
        }
      }
    });
  std::vector<SplitImage> images = SplitImage::Of(block, this->Whole, this->Choose, ranks);
  if (this->IsPlain && images.empty())
  {
    throw voxelcut::InvalidInput(
      "The input image is empty. Check that its file exists and was read whole.");
  }
  if (this->IsPlain && ranks.Count() > 1 && images.size() == 1)
  {
    ranks.Together([&] { images.front().CheckCover(this->Wanted); });
  }
  return images;
}

void Update::Run(const Job& job, const std::vector<Product>& products,
  vtkInformationVector* outputVector, const voxelcut::Progress& progress) const
{
  if (IsEmpty(this->Wanted))
  {
    return;
  }
  const std::optional<voxelcut::Note> failure = this->Input.ForEach(progress,
    [&](const Block& block, const voxelcut::Progress& share)
    {
      const std::vector<SplitImage> images =
        this->ImagesOf(block, products.front() == Product::Image);
      for (std::size_t i = 0; i < images.size(); ++i)
      {
        job(images[i], share.Share(i, images.size()));
      }
    });
  try
  {
    for (int port = 0; port < static_cast<int>(products.size()); ++port)
    {
      this->Input.Fill(port, vtkDataObject::GetData(outputVector, port));
    }
  }
  catch (...)
  {
    ClearOutputs(outputVector);
    throw;
  }
  if (failure)
  {
    throw voxelcut::Error(*failure);
  }
}

std::vector<SplitImage> Update::Images() const
{
  std::vector<SplitImage> all;
  for (const Block& block : this->Input.All())
  {
    try
    {
      for (SplitImage& image : this->ImagesOf(block, false))
      {
        all.push_back(std::move(image));
      }
    }
    catch (const voxelcut::InvalidInput& error)
    {
      throw voxelcut::InvalidInput(block.Blamed(error));
    }
  }
  return all;
}

const SplitImage& Counterpart(
  const SplitImage& image, const std::vector<SplitImage>& others, const char* what)
{
  for (const SplitImage& other : others)
  {
    if (others.size() == 1 || other.BlockKey == image.BlockKey)
    {
      return other;
    }
  }
  throw voxelcut::InvalidInput(
    voxelcut::Message("The ", what, " has no such block. Group it as the input is grouped."));
}

int RequestEverything(vtkAlgorithm* filter, vtkInformation* request,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  const Piece piece(request, outputVector, false);
  for (int port = 0; port < filter->GetNumberOfInputPorts(); ++port)
  {
    if (vtkInformation* info = inputVector[port]->GetInformationObject(0))
    {
      piece.Request(info, voxelcut::Everything, piece.GhostLevels);
    }
  }
  return 1;
}

void ClearOutputs(vtkInformationVector* outputVector)
{
  for (int port = 0; port < outputVector->GetNumberOfInformationObjects(); ++port)
  {
    vtkDataObject::GetData(outputVector, port)->Initialize();
  }
}

}
