#include "vtkVoxelCutWriter.h"

#include "Pipeline/vtkVoxelCutGuard.h"
#include "vtkScanReader.h"

#include "Formats/Scan.h"

#include <vtkErrorCode.h>
#include <vtkImageReader2.h>
#include <vtkInformationVector.h>
#include <vtkStringArray.h>

#include <algorithm>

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

std::vector<vtkAlgorithm*> vtkVoxelCutWriter::Upstream()
{
  std::vector<vtkAlgorithm*> found = { this };
  for (std::size_t next = 0; next < found.size(); ++next)
  {
    vtkAlgorithm* algorithm = found[next];
    for (int port = 0; port < algorithm->GetNumberOfInputPorts(); ++port)
    {
      for (int i = 0; i < algorithm->GetNumberOfInputConnections(port); ++i)
      {
        if (vtkAlgorithm* source = algorithm->GetInputAlgorithm(port, i);
            source && std::find(found.begin(), found.end(), source) == found.end())
        {
          found.push_back(source);
        }
      }
    }
  }
  return { found.begin() + 1, found.end() };
}

void vtkVoxelCutWriter::CheckIsNoSource(const std::string& path)
{
  const std::vector<vtkAlgorithm*> upstream = this->Upstream();
  if (std::any_of(upstream.begin(), upstream.end(),
        [&](vtkAlgorithm* source) { return Reads(source, path.c_str()); }) ||
    std::any_of(this->SourceFiles.begin(), this->SourceFiles.end(),
      [&](const std::string& source) { return voxelcut::IsSameFile(source, path); }))
  {
    throw voxelcut::InvalidInput(
      voxelcut::Message("\"", path, "\" is the scan itself. Give the result another name."));
  }
}

void vtkVoxelCutWriter::CheckMayWrite()
{
  if (!this->FileName || !*this->FileName)
  {
    throw voxelcut::FileError("No file is named. Call SetFileName.");
  }
  this->CheckIsNoSource(this->FileName);
  // After an error in one block, a filter still has the others.
  for (vtkAlgorithm* source : this->Upstream())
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
