#include "vtkVoxelCutCompositeRepresentation.h"

#include "vtkVoxelCutSurfaceRepresentation.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkVoxelCutCompositeRepresentation);

void vtkVoxelCutCompositeRepresentation::AddRepresentation(
  const char* key, vtkPVDataRepresentation* representation)
{
  this->RemoveRepresentation(key);
  this->Superclass::AddRepresentation(key, representation);
}

const char* vtkVoxelCutCompositeRepresentation::GetDrawnFrom()
{
  auto* ours = vtkVoxelCutSurfaceRepresentation::SafeDownCast(this->GetActiveRepresentation());
  return ours ? ours->GetDrawnFrom() : "ParaView";
}
