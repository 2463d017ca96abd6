#include "vtkVoxelCutOutlineRepresentation.h"

#include <vtkCompositeDataSet.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMatrix3x3.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

vtkStandardNewMacro(vtkVoxelCutOutlineRepresentation);

int vtkVoxelCutOutlineRepresentation::RequestData(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  const int result = this->Superclass::RequestData(request, inputVector, outputVector);
  vtkInformation* info = inputVector[0]->GetInformationObject(0);
  vtkImageData* image = vtkImageData::GetData(info);
  if (!image || image->GetDirectionMatrix()->IsIdentity())
  {
    return result;
  }
  const int* whole = info->Get(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
  const int* extent = whole ? whole : image->GetExtent();
  for (vtkPolyData* outline :
    vtkCompositeDataSet::GetDataSets<vtkPolyData>(this->MultiBlockMaker->GetOutputDataObject(0)))
  {
    if (outline->GetNumberOfPoints() != 8)
    {
      continue;
    }
    vtkNew<vtkPoints> corners;
    corners->SetDataTypeToDouble();
    for (int corner = 0; corner < 8; ++corner)
    {
      double place[3];
      image->TransformIndexToPhysicalPoint(
        extent[corner % 2], extent[2 + corner / 2 % 2], extent[4 + corner / 4], place);
      corners->InsertNextPoint(place);
    }
    outline->SetPoints(corners);
  }
  return result;
}
