#include "vtkVoxelCutGuard.h"

#include <vtkAlgorithm.h>
#include <vtkErrorCode.h>
#include <vtkVersionMacros.h>

#include <chrono>

namespace vtkVoxelCut
{

unsigned long Guard(vtkAlgorithm* algorithm, std::string& lastError,
  const std::function<void(const voxelcut::Progress&)>& work)
{
  using Clock = std::chrono::steady_clock;
  double reported = 0;
  Clock::time_point reportedAt = Clock::now();
  const voxelcut::Progress progress(
    [&](double fraction)
    {
      // Observers abort from within an event, so a long job needs them more often than each
      // percent.
      if (fraction >= reported + 0.01 || Clock::now() - reportedAt > std::chrono::milliseconds(200))
      {
        reportedAt = Clock::now();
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
