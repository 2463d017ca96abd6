/**
 * @class vtkVoxelCutRuntime
 * @brief What VoxelCut knows about its build and this machine's GPUs.
 */
#ifndef vtkVoxelCutRuntime_h
#define vtkVoxelCutRuntime_h

#include "vtkObject.h"
#include "vtkVoxelCutFiltersModule.h"

#include <string>

class VTKVOXELCUTFILTERS_EXPORT vtkVoxelCutRuntime : public vtkObject
{
public:
  static vtkVoxelCutRuntime* New();
  vtkTypeMacro(vtkVoxelCutRuntime, vtkObject);

  static const char* GetVersion();

  /// The CUDA toolkit that VoxelCut was built with, or empty.
  static const char* GetCUDAToolkitVersion();

  /// The newest CUDA that the driver serves, or empty without a driver.
  static const char* GetCUDADriverVersion();

  static int GetNumberOfDevices();

  /// Name, compute capability and memory; empty if there is no such GPU.
  static std::string GetDeviceDescription(int device);

  /// Why there is no GPU to use, or empty.
  static const char* GetCUDAProblem();

  /// Frees the host memory that is kept for later outputs. Outputs still alive are not affected.
  static void TrimMemoryPools();

  vtkVoxelCutRuntime(const vtkVoxelCutRuntime&) = delete;
  void operator=(const vtkVoxelCutRuntime&) = delete;

protected:
  vtkVoxelCutRuntime() = default;
  ~vtkVoxelCutRuntime() override = default;
};

#endif
