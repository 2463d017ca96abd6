#include "vtkPVVoxelCutSectionInformation.h"

#include <vtkAlgorithm.h>
#include <vtkClientServerStream.h>
#include <vtkMultiProcessStream.h>
#include <vtkObjectFactory.h>
#include <vtkSMProxy.h>

vtkStandardNewMacro(vtkPVVoxelCutSectionInformation);

namespace
{

using Stream = vtkClientServerStream;

/// Each is a message of its own.
template <class T>
void Put(Stream& stream, const std::vector<vtkVoxelCut::Tile<T>>& tiles)
{
  for (const auto& [region, values] : tiles)
  {
    if (!values.empty())
    {
      stream << Stream::Reply << Stream::InsertArray(ToExtent(region).data(), 6)
             << Stream::InsertArray(values.data(), static_cast<int>(values.size())) << Stream::End;
    }
  }
}

template <class T>
void Get(const Stream& stream, int message, std::vector<vtkVoxelCut::Tile<T>>& tiles)
{
  int extent[6] = {};
  stream.GetArgument(message, 0, extent, 6);
  const voxelcut::Region region = voxelcut::ToRegion(extent);
  std::vector<T> values(voxelcut::VoxelCount(region.Size()));
  stream.GetArgument(message, 1, values.data(), static_cast<vtkTypeUInt32>(values.size()));
  tiles.push_back({ region, std::move(values) });
}

}

vtkVoxelCut::ScanFacts vtkPVVoxelCutSectionInformation::FactsOf(vtkSMProxy* filter, bool withGreys)
{
  const vtkNew<vtkPVVoxelCutSectionInformation> section;
  section->WantsGreys = withGreys;
  if (filter)
  {
    filter->GatherInformation(section);
  }
  return section->Facts;
}

void vtkPVVoxelCutSectionInformation::CopyFromObject(vtkObject* object)
{
  auto* filter = vtkAlgorithm::SafeDownCast(object);
  if (filter && IsEmpty(this->Wanted))
  {
    this->Facts = vtkVoxelCut::FactsOf(filter, this->WantsGreys);
  }
  else if (filter)
  {
    this->Greys = vtkVoxelCut::GreysIn(filter, this->WantsGreys ? this->Wanted : voxelcut::Nothing);
    this->Labels = vtkVoxelCut::LabelsIn(filter, this->Wanted);
  }
}

void vtkPVVoxelCutSectionInformation::AddInformation(vtkPVInformation* other)
{
  if (const auto* more = SafeDownCast(other))
  {
    if (IsEmpty(this->Facts.Samples))
    {
      this->Facts = more->Facts;
    }
    else if (!IsEmpty(more->Facts.Samples))
    {
      this->Facts.Samples = Joined(this->Facts.Samples, more->Facts.Samples);
      this->Facts.Stamp += more->Facts.Stamp;
    }
    this->Greys.insert(this->Greys.end(), more->Greys.begin(), more->Greys.end());
    this->Labels.insert(this->Labels.end(), more->Labels.begin(), more->Labels.end());
  }
}

void vtkPVVoxelCutSectionInformation::CopyToStream(vtkClientServerStream* stream)
{
  const vtkVoxelCut::ScanFacts& facts = this->Facts;
  stream->Reset();
  *stream << Stream::Reply << Stream::InsertArray(ToExtent(facts.Samples).data(), 6)
          << facts.IsPatient << facts.HasUnit << Stream::InsertArray(facts.Window.data(), 2)
          << facts.Stamp;
  for (const auto& column : facts.Columns)
  {
    *stream << Stream::InsertArray(column.data(), 3);
  }
  *stream << Stream::End;
  Put(*stream, this->Greys);
  Put(*stream, this->Labels);
}

void vtkPVVoxelCutSectionInformation::CopyFromStream(const vtkClientServerStream* stream)
{
  vtkVoxelCut::ScanFacts& facts = this->Facts;
  int extent[6] = {};
  stream->GetArgument(0, 0, extent, 6);
  facts.Samples = voxelcut::ToRegion(extent);
  stream->GetArgument(0, 1, &facts.IsPatient);
  stream->GetArgument(0, 2, &facts.HasUnit);
  stream->GetArgument(0, 3, facts.Window.data(), 2);
  stream->GetArgument(0, 4, &facts.Stamp);
  for (int column = 0; column < 4; ++column)
  {
    stream->GetArgument(0, 5 + column, facts.Columns[column].data(), 3);
  }
  for (int message = 1; message < stream->GetNumberOfMessages(); ++message)
  {
    stream->GetArgumentType(message, 1) == Stream::float32_array
      ? Get(*stream, message, this->Greys)
      : Get(*stream, message, this->Labels);
  }
}

void vtkPVVoxelCutSectionInformation::CopyParametersToStream(vtkMultiProcessStream& stream)
{
  stream << this->WantsGreys;
  for (const int end : ToExtent(this->Wanted))
  {
    stream << end;
  }
}

void vtkPVVoxelCutSectionInformation::CopyParametersFromStream(vtkMultiProcessStream& stream)
{
  int extent[6] = {};
  stream >> this->WantsGreys;
  for (int& end : extent)
  {
    stream >> end;
  }
  this->Wanted = voxelcut::ToRegion(extent);
}
