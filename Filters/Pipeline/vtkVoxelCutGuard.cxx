#include "Pipeline/vtkVoxelCutGuard.h"

#include "Core/JobScope.h"

#include <vtkAlgorithm.h>
#include <vtkErrorCode.h>
#include <vtkVersionMacros.h>

#include <chrono>

namespace vtkVoxelCut
{

std::string Worded(const voxelcut::Note& note)
{
  return note.For(voxelcut::FrontEnd::Filters);
}

std::string Worded(const std::exception& error)
{
  if (const auto* ours = dynamic_cast<const voxelcut::Error*>(&error))
  {
    return Worded(ours->Why());
  }
  return dynamic_cast<const std::bad_alloc*>(&error)
    ? "Main memory ran out. Crop or subsample the volume."
    : error.what();
}

void Warn(vtkAlgorithm* algorithm, const voxelcut::Note& note)
{
  if (!note.IsEmpty())
  {
    vtkWarningWithObjectMacro(algorithm, << Worded(note));
  }
}

unsigned long Guard(vtkAlgorithm* algorithm, std::string& lastError, int threads,
  const std::function<void(const voxelcut::Progress&)>& work)
{
  using Clock = std::chrono::steady_clock;
  double reported = 0;
  Clock::time_point reportedAt = Clock::now();
  const auto goesOn = [&](double fraction)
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
  };

  lastError.clear();
  try
  {
    const voxelcut::JobScope job(goesOn, threads);
    work(job.Whole());
    return vtkErrorCode::NoError;
  }
  catch (const voxelcut::Aborted&)
  {
    return vtkErrorCode::NoError;
  }
  catch (const std::exception& error)
  {
    lastError = Worded(error);
  }
  vtkErrorWithObjectMacro(algorithm, << lastError);
  return vtkErrorCode::UserError;
}

}
