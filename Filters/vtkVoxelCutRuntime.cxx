#include "vtkVoxelCutRuntime.h"

#include "vtkVoxelCutGuard.h"

#include "Core/Devices.h"
#include "Core/Errors.h"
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
  const voxelcut::DeviceInfo& info = voxelcut::GetCudaStatus().devices[device];
  return voxelcut::Message(info.name, ", compute capability ", info.computeMajor, ".",
    info.computeMinor, ", ", info.memoryBytes >> 20, " MiB");
}

const char* vtkVoxelCutRuntime::GetCUDAProblem()
{
  return voxelcut::GetCudaStatus().problem.c_str();
}

void vtkVoxelCutRuntime::SetCommandWording(bool on)
{
  vtkVoxelCut::SetFrontEnd(on ? voxelcut::FrontEnd::Command : voxelcut::FrontEnd::Filters);
}

void vtkVoxelCutRuntime::TrimMemoryPools()
{
  voxelcut::TrimResultPools();
}
