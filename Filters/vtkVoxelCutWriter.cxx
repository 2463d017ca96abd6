#include "vtkVoxelCutWriter.h"

#include "Pipeline/vtkVoxelCutGuard.h"
#include "vtkScanReader.h"

#include "Formats/Scan.h"

#include <vtkErrorCode.h>
#include <vtkImageReader2.h>
#include <vtkInformationVector.h>
#include <vtkStringArray.h>

#include <set>

namespace
{

bool Reads(vtkAlgorithm* source, const char* path)
{
  if (auto* scan = vtkScanReader::SafeDownCast(source))
  {
    return scan->UsesFile(path);
  }
  auto* reader = vtkImageReader2::SafeDownCast(source);
  vtkStringArray* slices = reader ? reader->GetFileNames() : nullptr;
  for (vtkIdType i = 0; slices && i < slices->GetNumberOfValues(); ++i)
  {
    if (voxelcut::IsSameFile(slices->GetValue(i), path))
    {
      return true;
    }
  }
  return reader && reader->GetFileName() && voxelcut::IsSameFile(reader->GetFileName(), path);
}

void CollectUpstream(vtkAlgorithm* algorithm, std::set<vtkAlgorithm*>& found)
{
  for (int port = 0; port < algorithm->GetNumberOfInputPorts(); ++port)
  {
    for (int i = 0; i < algorithm->GetNumberOfInputConnections(port); ++i)
    {
      if (vtkAlgorithm* source = algorithm->GetInputAlgorithm(port, i);
          source && found.insert(source).second)
      {
        CollectUpstream(source, found);
      }
    }
  }
}

}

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
  this->Written = false;
  this->Modified();
  this->UpdateWholeExtent();
  return this->Written ? 1 : 0;
}

void vtkVoxelCutWriter::CheckMayWrite()
{
  if (!this->FileName || !*this->FileName)
  {
    throw voxelcut::FileError("No file is named. Call SetFileName.");
  }
  const auto isTarget = [&](const std::string& path)
  { return voxelcut::IsSameFile(path, this->FileName); };
  std::set<vtkAlgorithm*> upstream;
  CollectUpstream(this, upstream);
  if (std::any_of(upstream.begin(), upstream.end(),
        [&](vtkAlgorithm* source) { return Reads(source, this->FileName); }) ||
    std::any_of(this->SourceFiles.begin(), this->SourceFiles.end(), isTarget))
  {
    throw voxelcut::InvalidInput(voxelcut::Message(
      "\"", this->FileName, "\" is the scan itself. Give the result another name."));
  }
  // After an error in one block, a filter still has the others.
  for (vtkAlgorithm* source : upstream)
  {
    if (source->GetErrorCode() == vtkErrorCode::UserError)
    {
      throw voxelcut::InvalidInput(voxelcut::Message("Nothing was written, because ",
        source->GetClassName(), " has failed. Mend its error first."));
    }
  }
}

int vtkVoxelCutWriter::RequestData(
  vtkInformation* /*request*/, vtkInformationVector** inputVector, vtkInformationVector* /*output*/)
{
  const auto work = [&](const voxelcut::Progress& progress)
  {
    this->WriteFile(inputVector[0]->GetInformationObject(0), progress);
    this->Written = true;
  };
  this->ErrorCode = vtkVoxelCut::Guard(this, this->LastError, this->NumberOfThreads, work);
  return 1;
}

void vtkVoxelCutWriter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << (this->FileName ? this->FileName : "(none)") << "\n";
  os << indent << "NumberOfThreads: " << this->NumberOfThreads << "\n";
}
