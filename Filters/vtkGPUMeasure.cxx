#include "vtkGPUMeasure.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Conversion/vtkVoxelCutDescription.h"
#include "Conversion/vtkVoxelCutMeshOutput.h"
#include "Pipeline/vtkVoxelCutSpecimenRun.h"

#include "Regions/Measure/Painting.h"

#include <vtkCellData.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

vtkStandardNewMacro(vtkGPUMeasure);

namespace
{

vtkSmartPointer<vtkDataArray> ArrayOf(const voxelcut::Painted& painted)
{
  auto array = vtkVoxelCut::ArrayOver(
    painted.values, painted.count, vtkVoxelCut::ToVTKType(painted.type), painted.name);
  vtkVoxelCut::Describe(array, { painted.ranges });
  return array;
}

class MeasureRun : public vtkVoxelCut::SpecimenRun
{
public:
  explicit MeasureRun(vtkGPUMeasure* filter)
    : SpecimenRun(filter)
    , Owner(filter)
  {
  }

private:
  const char* GreyName() const override { return this->Owner->GetGreyArray(); }

  Result Compute(const voxelcut::MeasureInput& input, const voxelcut::SpecimenRequest& specimen,
    const voxelcut::Progress& progress) override
  {
    vtkGPUMeasure* filter = this->Owner;
    Result result;
    voxelcut::Measurement& measurement = result.Measurement;
    measurement = this->Measurer.Measure(input,
      { specimen, static_cast<voxelcut::ObjectKind>(filter->GetTableOf()),
        filter->GetMinimumVoxels(), filter->GetComputeThickness() != 0, true },
      progress.Part(0, 0.7));
    result.Arrays = { ArrayOf(PaintColumn(measurement, filter->GetColorColumn())),
      ArrayOf(PaintNumbers(measurement)) };
    if (!filter->GetComputeSurface())
    {
      return result;
    }
    voxelcut::LabelSettings form;
    vtkVoxelCut::PrepareForOutput(form);
    if (const auto objects = MeshObjects(measurement, input.geometry, form,
          filter->GetColorColumn(), this->Measurer.Options(), progress.Part(0.7, 1)))
    {
      const auto surface = vtkSmartPointer<vtkPolyData>::New();
      vtkVoxelCut::SetMesh(objects->mesh, surface);
      surface->GetCellData()->AddArray(ArrayOf(objects->numbers));
      surface->GetCellData()->SetScalars(ArrayOf(objects->column));
      result.Surface = surface;
    }
    return result;
  }

  vtkGPUMeasure* Owner;
};

}

vtkGPUMeasure::vtkGPUMeasure()
{
  this->Run = std::make_unique<MeasureRun>(this);
  this->SetNumberOfOutputPorts(3);
}

vtkGPUMeasure::~vtkGPUMeasure()
{
  delete[] this->GreyArray;
}

vtkPolyData* vtkGPUMeasure::GetSurfaceOutput()
{
  return vtkPolyData::SafeDownCast(this->GetOutputDataObject(1));
}

vtkTable* vtkGPUMeasure::GetTableOutput()
{
  return vtkTable::SafeDownCast(this->GetOutputDataObject(2));
}

void vtkGPUMeasure::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "TableOf: " << this->TableOf << "\n";
  os << indent << "MinimumVoxels: " << this->MinimumVoxels << "\n";
  os << indent << "GreyArray: " << (this->GreyArray ? this->GreyArray : "(none)") << "\n";
  os << indent << "ColorColumn: " << this->ColorColumn << "\n";
  os << indent << "ComputeThickness: " << this->ComputeThickness << "\n";
  os << indent << "ComputeSurface: " << this->ComputeSurface << "\n";
}
