#include "vtkPVGreyLevelsInformation.h"

#include <vtkAlgorithm.h>
#include <vtkClientServerStream.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkMultiProcessStream.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

vtkStandardNewMacro(vtkPVGreyLevelsInformation);

void vtkPVGreyLevelsInformation::SelectArray(
  int port, int association, const char* name, int component)
{
  this->Port = port;
  this->Association = association;
  this->Name = name ? name : "";
  this->Component = component;
}

void vtkPVGreyLevelsInformation::CopyFromObject(vtkObject* object)
{
  vtkAlgorithm* source = vtkAlgorithm::SafeDownCast(object);
  if (!source || this->Port >= source->GetNumberOfOutputPorts())
  {
    return;
  }
  vtkDataObject* output = source->GetOutputDataObject(this->Port);
  const int* wholeExtent = vtkDataSet::SafeDownCast(output)
    ? source->GetOutputInformation(this->Port)
        ->Get(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT())
    : nullptr;
  for (vtkDataSet* block : vtkCompositeDataSet::GetDataSets(output))
  {
    if (vtkDataSetAttributes* arrays = block->GetAttributes(this->Association))
    {
      this->Levels->AddVisible(block, this->Association,
        this->Name.empty() ? arrays->GetScalars() : arrays->GetArray(this->Name.c_str()),
        this->Component, wholeExtent);
    }
  }
}

void vtkPVGreyLevelsInformation::AddInformation(vtkPVInformation* other)
{
  if (auto* information = SafeDownCast(other))
  {
    this->Levels->Merge(information->Levels);
  }
}

void vtkPVGreyLevelsInformation::CopyToStream(vtkClientServerStream* stream)
{
  vtkDoubleArray* samples = this->Levels->GetSamples();
  stream->Reset();
  *stream << vtkClientServerStream::Reply
          << vtkClientServerStream::InsertArray(
               samples->GetPointer(0), static_cast<int>(samples->GetNumberOfValues()))
          << this->Levels->GetLook() << vtkClientServerStream::End;
}

void vtkPVGreyLevelsInformation::CopyFromStream(const vtkClientServerStream* stream)
{
  vtkTypeUInt32 count = 0;
  stream->GetArgumentLength(0, 0, &count);
  vtkDoubleArray* samples = this->Levels->GetSamples();
  samples->SetNumberOfValues(count);
  stream->GetArgument(0, 0, samples->GetPointer(0), count);
  int look = 0;
  stream->GetArgument(0, 1, &look);
  this->Levels->SetLook(look);
}

void vtkPVGreyLevelsInformation::CopyParametersToStream(vtkMultiProcessStream& stream)
{
  stream << this->Port << this->Association << this->Name << this->Component;
}

void vtkPVGreyLevelsInformation::CopyParametersFromStream(vtkMultiProcessStream& stream)
{
  stream >> this->Port >> this->Association >> this->Name >> this->Component;
}
