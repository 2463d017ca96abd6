#include "vtkGreyLevels.h"

#include "vtkVoxelCutBlanking.h"

#include "Core/GreyLevels.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkMath.h>
#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkGreyLevels);

void vtkGreyLevels::AddArray(vtkDataArray* array, int component)
{
  if (!array || component < 0 || component >= array->GetNumberOfComponents())
  {
    return;
  }
  for (const std::size_t at : voxelcut::SamplePositions(array->GetNumberOfTuples(), 100000))
  {
    this->Samples->InsertNextValue(array->GetComponent(static_cast<vtkIdType>(at), component));
  }
  if (const double* range = array->GetFiniteRange(component); range[0] <= range[1])
  {
    this->Samples->InsertNextValue(range[0]);
    this->Samples->InsertNextValue(range[1]);
  }
}

void vtkGreyLevels::AddVisible(
  vtkDataSet* data, int association, vtkDataArray* array, int component)
{
  auto* image = vtkImageData::SafeDownCast(data);
  const vtkVoxelCut::Blanking blanking = image
    ? vtkVoxelCut::FindBlanking(image, vtkDataSetAttributes::HIDDENCELL)
    : vtkVoxelCut::Blanking();
  if (!blanking.Any() || !array || component < 0 || component >= array->GetNumberOfComponents() ||
    array->GetNumberOfTuples() != image->GetNumberOfElements(association))
  {
    this->AddArray(array, component);
    return;
  }
  const voxelcut::Mask blanks =
    vtkVoxelCut::FindBlanks(image, association == vtkDataObject::CELL, blanking);
  const auto visible = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(array->GetDataType()));
  for (vtkIdType i = 0; i < array->GetNumberOfTuples(); ++i)
  {
    if ((blanks[i] & voxelcut::BlankedSample) == 0)
    {
      visible->InsertNextTuple1(array->GetComponent(i, component));
    }
  }
  this->AddArray(visible);
}

double vtkGreyLevels::GetIsovalue()
{
  const double* samples = this->Samples->GetPointer(0);
  return voxelcut::SuggestIsovalue({ samples, samples + this->Samples->GetNumberOfValues() })
    .value_or(vtkMath::Nan());
}
