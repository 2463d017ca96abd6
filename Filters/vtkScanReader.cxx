#include "vtkScanReader.h"

#include "vtkVoxelCutArrays.h"
#include "vtkVoxelCutGuard.h"
#include "vtkVoxelCutXMLImageReader.h"

#include "Formats/Nrrd.h"
#include "Formats/NrrdFields.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <filesystem>

vtkStandardNewMacro(vtkScanReader);

namespace
{

bool IsNrrd(const char* fileName)
{
  if (!fileName || !*fileName)
  {
    throw voxelcut::FileError("No file is named. Call SetFileName.");
  }
  voxelcut::OpenForReading(fileName);
  std::string extension = std::filesystem::path(fileName).extension().string();
  std::transform(extension.begin(), extension.end(), extension.begin(),
    [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
  if (extension != ".nrrd" && extension != ".nhdr" && extension != ".vti")
  {
    throw voxelcut::FileError(voxelcut::Message("\"", fileName,
      "\" is not of a format that VoxelCut reads. Convert it to .nrrd, .nhdr or .vti."));
  }
  return extension != ".vti";
}

void Describe(const voxelcut::NrrdHeader& header, vtkInformation* info)
{
  const int extent[6] = { 0, header.size[0] - 1, 0, header.size[1] - 1, 0, header.size[2] - 1 };
  info->Set(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), extent, 6);
  info->Set(vtkDataObject::ORIGIN(), header.geometry.origin.data(), 3);
  info->Set(vtkDataObject::SPACING(), header.geometry.spacing.data(), 3);
  info->Set(vtkDataObject::DIRECTION(), header.geometry.direction.data(), 9);
  vtkDataObject::SetPointDataActiveScalarInfo(
    info, vtkVoxelCut::ToVTKType(header.type), header.components);
}

}

vtkScanReader::vtkScanReader()
{
  this->SetNumberOfInputPorts(0);
}

vtkScanReader::~vtkScanReader()
{
  delete[] this->FileName;
}

int vtkScanReader::RequestInformation(
  vtkInformation* /*request*/, vtkInformationVector** /*input*/, vtkInformationVector* outputVector)
{
  vtkInformation* info = outputVector->GetInformationObject(0);
  const auto work = [&](const voxelcut::Progress& /*progress*/)
  {
    if (IsNrrd(this->FileName))
    {
      Describe(voxelcut::ReadNrrdHeader(this->FileName), info);
    }
    else
    {
      vtkVoxelCut::DescribeXMLImage(this->FileName, info);
    }
  };
  this->ErrorCode = vtkVoxelCut::Guard(this, this->LastError, work);
  if (this->ErrorCode)
  {
    const int empty[6] = { 0, -1, 0, -1, 0, -1 };
    info->Set(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), empty, 6);
  }
  return 1;
}

int vtkScanReader::RequestData(
  vtkInformation* /*request*/, vtkInformationVector** /*input*/, vtkInformationVector* outputVector)
{
  vtkInformation* info = outputVector->GetInformationObject(0);
  vtkImageData* output = vtkImageData::GetData(info);
  output->Initialize();
  const auto work = [&](const voxelcut::Progress& progress)
  {
    if (!IsNrrd(this->FileName))
    {
      output->ShallowCopy(vtkVoxelCut::ReadXMLImage(this->FileName));
      return;
    }
    const voxelcut::NrrdHeader header = voxelcut::ReadNrrdHeader(this->FileName);
    const auto samples = vtkVoxelCut::Allocate(vtkVoxelCut::ToVTKType(header.type), "ImageScalars",
      header.components, static_cast<vtkIdType>(header.ValueCount() / header.components));
    const std::string warning = ReadNrrdData(header, vtkVoxelCut::Values(samples), progress);
    if (!warning.empty())
    {
      vtkWarningMacro(<< warning);
    }
    output->SetDimensions(header.size.data());
    output->SetOrigin(header.geometry.origin.data());
    output->SetSpacing(header.geometry.spacing.data());
    output->SetDirectionMatrix(header.geometry.direction.data());
    output->GetPointData()->SetScalars(samples);
  };
  const int* whole = info->Get(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
  if (whole[1] >= whole[0])
  {
    this->ErrorCode = vtkVoxelCut::Guard(this, this->LastError, work);
  }
  return 1;
}

void vtkScanReader::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << (this->FileName ? this->FileName : "(none)") << "\n";
}
