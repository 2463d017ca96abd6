#include "vtkScanWriter.h"

#include "vtkVoxelCutImageInput.h"

#include "Formats/ScanWriter.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkScanWriter);

int vtkScanWriter::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkImageData");
  return 1;
}

void vtkScanWriter::WriteFile(vtkDataObject* input, const voxelcut::Progress& progress)
{
  vtkVoxelCut::ImageInput image;
  image.SetScalars(this, vtkImageData::SafeDownCast(input), 0);
  voxelcut::ScanLayout layout;
  layout.type = image.Volume.type;
  layout.size = image.Volume.size;
  layout.components = image.Volume.stride;
  layout.geometry = image.Geometry;
  WriteScan(this->GetFileName(), layout, image.Volume.data, voxelcut::Threads(), progress);
}
