#include "vtkBytesWriter.h"

#include "Formats/OutputFile.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkBytesWriter);

vtkBytesWriter::vtkBytesWriter()
{
  this->SetNumberOfInputPorts(0);
}

void vtkBytesWriter::WriteFile(vtkInformation* /*inInfo*/, const voxelcut::Progress& /*progress*/)
{
  this->CheckMayWrite();
  voxelcut::OutputFile file(this->GetFileName());
  if (this->Bytes)
  {
    file.Write(0, this->Bytes->GetPointer(0), this->Bytes->GetNumberOfValues());
    file.Commit();
  }
}
