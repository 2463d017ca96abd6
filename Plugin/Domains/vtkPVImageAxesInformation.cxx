#include "vtkPVImageAxesInformation.h"

#include <vtkAlgorithm.h>
#include <vtkClientServerStream.h>
#include <vtkImageData.h>
#include <vtkMatrix4x4.h>
#include <vtkMultiProcessStream.h>
#include <vtkObjectFactory.h>

#include <algorithm>

vtkStandardNewMacro(vtkPVImageAxesInformation);

void vtkPVImageAxesInformation::CopyFromObject(vtkObject* object)
{
  vtkAlgorithm* source = vtkAlgorithm::SafeDownCast(object);
  if (!source || this->Port >= source->GetNumberOfOutputPorts())
  {
    return;
  }
  auto* image = vtkImageData::SafeDownCast(source->GetOutputDataObject(this->Port));
  if (image && image->GetNumberOfPoints() > 0)
  {
    std::copy_n(image->GetIndexToPhysicalMatrix()->GetData(), 16, this->IndexToWorld);
  }
}

void vtkPVImageAxesInformation::AddInformation(vtkPVInformation* other)
{
  if (auto* information = SafeDownCast(other); information && information->IndexToWorld[15] != 0)
  {
    std::copy_n(information->IndexToWorld, 16, this->IndexToWorld);
  }
}

void vtkPVImageAxesInformation::CopyToStream(vtkClientServerStream* stream)
{
  stream->Reset();
  *stream << vtkClientServerStream::Reply
          << vtkClientServerStream::InsertArray(this->IndexToWorld, 16)
          << vtkClientServerStream::End;
}

void vtkPVImageAxesInformation::CopyFromStream(const vtkClientServerStream* stream)
{
  stream->GetArgument(0, 0, this->IndexToWorld, 16);
}

void vtkPVImageAxesInformation::CopyParametersToStream(vtkMultiProcessStream& stream)
{
  stream << this->Port;
}

void vtkPVImageAxesInformation::CopyParametersFromStream(vtkMultiProcessStream& stream)
{
  stream >> this->Port;
}
