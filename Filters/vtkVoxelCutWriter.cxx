#include "vtkVoxelCutWriter.h"

#include "vtkVoxelCutGuard.h"

#include <vtkDataObject.h>

vtkVoxelCutWriter::vtkVoxelCutWriter()
{
  this->SetNumberOfOutputPorts(0);
}

vtkVoxelCutWriter::~vtkVoxelCutWriter()
{
  delete[] this->FileName;
}

int vtkVoxelCutWriter::Write()
{
  this->ErrorCode = 1; // Stays if the pipeline never gets as far as RequestData.
  this->Modified();
  this->UpdateWholeExtent();
  return this->ErrorCode == 0 ? 1 : 0;
}

int vtkVoxelCutWriter::RequestData(
  vtkInformation* /*request*/, vtkInformationVector** inputVector, vtkInformationVector* /*output*/)
{
  const auto work = [&](const voxelcut::Progress& progress)
  {
    if (!this->FileName)
    {
      throw voxelcut::FileError("No file is named. Call SetFileName.");
    }
    this->WriteFile(vtkDataObject::GetData(inputVector[0]), progress);
  };
  this->ErrorCode = vtkVoxelCut::Guard(this, this->LastError, work);
  return 1;
}

void vtkVoxelCutWriter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << (this->FileName ? this->FileName : "(none)") << "\n";
}
