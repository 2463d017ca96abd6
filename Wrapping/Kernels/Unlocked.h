// Runs a job without the interpreter's lock, so that Ctrl-C and the process's exit can stop it.
#pragma once

#include "Core/Progress.h"

#include <nanobind/nanobind.h>

namespace voxelcut::python
{

/// `threads` is the most that it may use, or 0 for every core. `progress` is None, or is called
/// with the share that is done, and may raise an exception to stop.
void RunUnlocked(
  int threads, const nanobind::object& progress, const std::function<void(const Progress&)>& work);

/// Has the interpreter stop all jobs before the process ends under them.
void StopJobsAtExit();

}
