#include "vtkGPUThickness.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Pipeline/vtkVoxelCutSpecimenRun.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkGPUThickness);

namespace
{

class ThicknessRun : public vtkVoxelCut::SpecimenRun
{
public:
  explicit ThicknessRun(vtkGPUThickness* filter)
    : SpecimenRun(filter)
    , Owner(filter)
  {
  }

private:
  Result Compute(const voxelcut::MeasureInput& input, const voxelcut::SpecimenRequest& specimen,
    const voxelcut::Progress& progress) override
  {
    voxelcut::ThicknessMaps maps = this->Measurer.MapThickness(input,
      { specimen, static_cast<voxelcut::MeasuredPhase>(this->Owner->GetPhase()), true,
        this->Owner->GetComputeDistance() != 0 },
      progress);
    const std::size_t count = voxelcut::VoxelCount(input.samples->size);
    Result result = { std::move(maps.measurement),
      { vtkVoxelCut::ArrayOver(maps.thickness, count, VTK_FLOAT, "Thickness") }, nullptr };
    if (maps.distance)
    {
      result.Arrays.push_back(vtkVoxelCut::ArrayOver(maps.distance, count, VTK_FLOAT, "Distance"));
    }
    return result;
  }

  vtkGPUThickness* Owner;
};

}

vtkGPUThickness::vtkGPUThickness()
{
  this->Run = std::make_unique<ThicknessRun>(this);
}

void vtkGPUThickness::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Phase: " << this->Phase << "\n";
  os << indent << "ComputeDistance: " << this->ComputeDistance << "\n";
}
