#include "vtkScanWriter.h"

#include "vtkVoxelCutImageInput.h"

#include "Formats/ScanWriter.h"
#include "Formats/SliceSeries.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkScanWriter);

vtkScanWriter::vtkScanWriter()
{
  this->SetInputArrayToProcess(
    0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS_THEN_CELLS, vtkDataSetAttributes::SCALARS);
}

int vtkScanWriter::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkImageData");
  return 1;
}

void vtkScanWriter::WriteFile(vtkDataObject* input, const voxelcut::Progress& progress)
{
  vtkVoxelCut::ImageInput image;
  int association = vtkDataObject::FIELD_ASSOCIATION_NONE;
  vtkAbstractArray* array = this->GetInputAbstractArrayToProcess(0, input, association);
  image.Set(this, vtkImageData::SafeDownCast(input), array, association, 0);
  voxelcut::ScanLayout layout;
  layout.type = image.Volume.type;
  layout.size = image.Volume.size;
  layout.components = image.Volume.stride;
  layout.geometry = image.Geometry;
  WriteScan(this->GetFileName(), layout, image.Volume.data, voxelcut::Threads(), progress);
  const voxelcut::Geometry plain;
  if (voxelcut::IsTiffName(this->GetFileName()) &&
    (layout.geometry.origin != plain.origin || layout.geometry.direction != plain.direction))
  {
    vtkWarningMacro(
      "TIFF keeps the voxels and their spacing, but no origin or direction. For a file "
      "that lies on this scan in the world too, write NIfTI or NRRD.");
  }
}
