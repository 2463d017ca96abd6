// The one place where the kernels' exceptions become VTK errors, and their progress VTK events.
#ifndef vtkVoxelCutGuard_h
#define vtkVoxelCutGuard_h

#include "Core/Progress.h"

#include <functional>
#include <string>

class vtkAlgorithm;

namespace vtkVoxelCut
{

/// Runs `work` as a job of at most so many threads, and returns a vtkErrorCode.
/// A failure is reported as an error of `algorithm`, and its message is left in `lastError`. An
/// abort is no failure.
///
/// The request should succeed regardless, with an empty output. A failed request would leave the
/// old data in every filter downstream, and its stale extent in the next request.
unsigned long Guard(vtkAlgorithm* algorithm, std::string& lastError, int threads,
  const std::function<void(const voxelcut::Progress&)>& work);

std::string Worded(const voxelcut::Note& note);
std::string Worded(const std::exception& error);

/// Unless the note is empty.
void Warn(vtkAlgorithm* algorithm, const voxelcut::Note& note);

}

#endif
