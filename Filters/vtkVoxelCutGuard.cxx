#include "vtkVoxelCutGuard.h"

#include <vtkAlgorithm.h>
#include <vtkErrorCode.h>
#include <vtkVersionMacros.h>

namespace vtkVoxelCut
{

unsigned long Guard(vtkAlgorithm* algorithm, std::string& lastError,
  const std::function<void(const voxelcut::Progress&)>& work)
{
  double reported = 0;
  const voxelcut::Progress progress(
    [&](double fraction)
    {
      if (fraction >= reported + 0.01)
      {
        reported = fraction;
        algorithm->UpdateProgress(fraction);
      }
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 3, 0)
      return !algorithm->CheckAbort();
#else
      return !algorithm->GetAbortExecute();
#endif
    });

  lastError.clear();
  try
  {
    work(progress);
    return vtkErrorCode::NoError;
  }
  catch (const voxelcut::Aborted&)
  {
    return vtkErrorCode::NoError;
  }
  catch (const std::bad_alloc&)
  {
    lastError = "Main memory ran out. Crop or subsample the volume.";
  }
  catch (const std::exception& error)
  {
    lastError = error.what();
  }
  vtkErrorWithObjectMacro(algorithm, << lastError);
  return vtkErrorCode::UserError;
}

}
