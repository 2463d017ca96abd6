// How Automatic chooses between the CPU and a GPU.
#pragma once

#include "Core/Execution.h"

namespace voxelcut
{

/// Rough seconds for one job, from measurements on a server. Only their order matters, so a wrong
/// one costs little: it can mislead only where both back ends take about as long.
struct Forecast
{
  double cpuSerial = 0;
  double cpuShared = 0; ///< On one core. It is shared among the threads.
  double gpu = 0;       ///< With the context up.

  Forecast operator+(const Forecast& other) const
  {
    return { cpuSerial + other.cpuSerial, cpuShared + other.cpuShared, gpu + other.gpu };
  }

  /// The seconds that the GPU saves against that many threads. Negative where it is slower.
  double GainOnGpu(int threads) const;
};

/// For Automatic, whether the GPU would be quicker. Starting its context takes 0.2 to 0.5 s, so
/// jobs go to the CPU until they have lost that much. The driver is not touched before, so that the
/// process stays safe to fork. True where a GPU is plainly absent, so that the attempt says why.
bool ShouldTryGpu(const ExecutionOptions& options, const Forecast& forecast);

/// The options for the calls that make up one job, with this forecast for them all.
ExecutionOptions ChooseOnce(ExecutionOptions options, const Forecast& forecast);

void NoteContextIsUp();

}
