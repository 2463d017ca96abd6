// voxelcut._kernels. Its arguments have been checked for their form by the package around it.
#include "Bindings.h"
#include "Unlocked.h"

#include "Core/Devices.h"
#include "Core/HostMemory.h"

namespace voxelcut::python
{
namespace
{

nb::dict DescribeCuda()
{
  const CudaStatus& status = GetCudaStatus();
  nb::list gpus;
  for (const DeviceInfo& device : status.devices)
  {
    gpus.append(device.Description());
  }
  nb::dict facts;
  facts["cuda_toolkit"] = status.toolkitVersion;
  facts["cuda_driver"] = status.driverVersion;
  facts["gpus"] = gpus;
  facts["problem"] = status.problem;
  return facts;
}

}
}

NB_MODULE(_kernels, module) // NOLINT(performance-unnecessary-value-param): the macro's signature.
{
  using namespace voxelcut::python;
  // Results may be alive at exit, in a traceback or a module's globals.
  nb::set_leak_warnings(false);
  StopJobsAtExit();
  module.attr("version") = VOXELCUT_VERSION;
  module.def("describe_cuda", DescribeCuda);
  module.def("empty_pools", voxelcut::ReturnIdleMemory);
  BindAlgorithms(module);
  BindLabels(module);
  BindMeasures(module);
  BindMeshes(module);
  BindFiles(module);
  BindObjects(module);
}
