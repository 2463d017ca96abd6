#include "Pipeline/vtkVoxelCutScatter.h"

#include "Conversion/vtkVoxelCutArrays.h"

namespace vtkVoxelCut
{

using voxelcut::Region;

void PassImages(const SplitImage& image)
{
  for (const Part& part : image.Parts)
  {
    if (part.Local)
    {
      part.Local->Outputs[0] = vtk::TakeSmartPointer(part.Source.Image->NewInstance());
      part.Local->Outputs[0]->ShallowCopy(part.Source.Image);
    }
  }
}

void Scatter(
  const SplitImage& image, vtkDataArray* onLeader, const Region& held, int type, const char* name)
{
  const int place = image.OnCells() ? vtkDataObject::CELL : vtkDataObject::POINT;
  const auto width = static_cast<std::size_t>(vtkDataArray::GetDataTypeSize(type));
  const auto isReady = [&](const Part& part)
  { return &part == &image.Parts.front() && image.SamplesIn(part.Points) == held; };
  image.Processes.Together(
    [&]
    {
      for (const Part& part : image.Parts)
      {
        vtkSmartPointer<vtkDataArray> array = onLeader;
        if (part.Local && !isReady(part))
        {
          array = Allocate(type, name, 1, part.Source.Array->GetNumberOfTuples());
          std::memset(Values(array), 0, array->GetNumberOfValues() * width);
        }
        if (part.Local)
        {
          part.Local->Outputs[0]->GetAttributes(place)->AddArray(array);
        }
      }
    });
  for (const Part& part : image.Parts)
  {
    const Region samples = image.SamplesIn(part.Points);
    void* target =
      part.Local ? Values(part.Local->Outputs[0]->GetAttributes(place)->GetArray(name)) : nullptr;
    image.Processes.Copy({ image.Leader(), onLeader ? Values(onLeader) : nullptr, held },
      { part.Rank, target, samples }, isReady(part) ? voxelcut::Nothing : Shared(held, samples),
      width);
  }
}

void KeepSlab(const SplitImage& image, const Piece& piece, vtkInformation* inInfo)
{
  if (piece.SplitsItself(inInfo))
  {
    auto& [volume, surface] = image.Parts.front().Local->Outputs;
    piece.Crop(inInfo, piece.Wanted(inInfo, piece.GhostLevels), vtkImageData::SafeDownCast(volume));
    surface = piece.Number == 0 ? surface : nullptr;
  }
}

}
