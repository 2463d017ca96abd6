// Runs a job without the interpreter's lock, so that Ctrl-C and the process's exit can stop it.
#pragma once

#include "Core/Progress.h"

namespace voxelcut::python
{

/// `threads` is the most that it may use, or 0 for every core.
void RunUnlocked(int threads, const std::function<void(const Progress&)>& work);

/// Has the interpreter stop all jobs before the process ends under them.
void StopJobsAtExit();

}
