#include "vtkConcretePhantom.h"
#include "vtkGPUMarchingCubes.h"
#include "vtkVoxelCutRuntime.h"

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

#include <cstdlib>
#include <iostream>

namespace
{

/// Made before CUDA starts, and so destroyed after CUDA has shut down.
struct Survivors
{
  vtkSmartPointer<vtkGPUMarchingCubes> Filter;
  vtkSmartPointer<vtkPolyData> Output;
  double Sum = 0;

  double SumOfPoints() const
  {
    double sum = 0;
    for (vtkIdType i = 0; i < this->Output->GetNumberOfPoints(); ++i)
    {
      sum += this->Output->GetPoint(i)[0];
    }
    return sum;
  }

  ~Survivors()
  {
    if (this->Output && this->SumOfPoints() != this->Sum)
    {
      std::_Exit(1);
    }
    this->Output = nullptr;
    this->Filter = nullptr;
    vtkVoxelCutRuntime::TrimMemoryPools();
  }
} Kept;

}

extern "C" int ContourAndKeep(const char* backend)
{
  const bool cuda = std::string(backend) == "CUDA";
  if (cuda && vtkVoxelCutRuntime::GetNumberOfDevices() == 0)
  {
    std::cout << vtkVoxelCutRuntime::GetCUDAProblem() << "\n";
    const char* required = std::getenv("VOXELCUT_REQUIRE_CUDA");
    return required && std::string(required) == "1" ? 1 : 77;
  }
  vtkNew<vtkConcretePhantom> phantom;
  Kept.Filter = vtkSmartPointer<vtkGPUMarchingCubes>::New();
  Kept.Filter->SetInputConnection(phantom->GetOutputPort());
  Kept.Filter->SetBackend(
    cuda ? vtkGPUMarchingCubes::BACKEND_CUDA : vtkGPUMarchingCubes::BACKEND_CPU);
  Kept.Filter->SetValue(0, 25000);
  Kept.Filter->Update();
  Kept.Output = vtkSmartPointer<vtkPolyData>::New();
  Kept.Output->ShallowCopy(Kept.Filter->GetOutput());
  Kept.Sum = Kept.SumOfPoints();
  Kept.Filter->SetValue(0, 26000);
  Kept.Filter->Update();
  return Kept.Sum > 0 && std::string(Kept.Filter->GetLastBackend()) == backend ? 0 : 1;
}
