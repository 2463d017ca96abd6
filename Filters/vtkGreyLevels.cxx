#include "vtkGreyLevels.h"

#include "Core/GreyLevels.h"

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

double vtkGreyLevels::GetIsovalue()
{
  const double* samples = this->Samples->GetPointer(0);
  return voxelcut::SuggestIsovalue({ samples, samples + this->Samples->GetNumberOfValues() })
    .value_or(vtkMath::Nan());
}
