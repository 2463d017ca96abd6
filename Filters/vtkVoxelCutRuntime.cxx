#include "vtkVoxelCutRuntime.h"

#include "Core/Devices.h"
#include "Core/HostMemory.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkVoxelCutRuntime);

const char* vtkVoxelCutRuntime::GetVersion()
{
  return VOXELCUT_VERSION;
}

const char* vtkVoxelCutRuntime::GetCUDAToolkitVersion()
{
  return voxelcut::GetCudaStatus().toolkitVersion.c_str();
}

const char* vtkVoxelCutRuntime::GetCUDADriverVersion()
{
  return voxelcut::GetCudaStatus().driverVersion.c_str();
}

int vtkVoxelCutRuntime::GetNumberOfDevices()
{
  return static_cast<int>(voxelcut::GetCudaStatus().devices.size());
}

std::string vtkVoxelCutRuntime::GetDeviceDescription(int device)
{
  if (device < 0 || device >= GetNumberOfDevices())
  {
    return {};
  }
  return voxelcut::GetCudaStatus().devices[device].Description();
}

const char* vtkVoxelCutRuntime::GetCUDAProblem()
{
  return voxelcut::GetCudaStatus().problem.c_str();
}

void vtkVoxelCutRuntime::TrimMemoryPools()
{
  voxelcut::TrimResultPools();
}
