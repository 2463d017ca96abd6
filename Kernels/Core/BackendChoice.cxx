#include "Core/BackendChoice.h"

#include "Core/Devices.h"
#include "Core/Threads.h"

#include <algorithm>
#include <atomic>

namespace voxelcut
{
namespace
{

constexpr double ContextSeconds = 0.3;
/// What a job loses to waking its threads for each pass.
constexpr double WakingSeconds = 50e-6;

std::atomic<bool> contextIsUp = false;
/// What the GPU would have saved on the jobs so far.
std::atomic<std::uint64_t> lostMicroseconds = 0;

}

double Forecast::GainOnGpu(int threads) const
{
  return cpuSerial + std::min(cpuShared, WakingSeconds + cpuShared / threads) - gpu;
}

bool ShouldTryGpu(const ExecutionOptions& options, const Forecast& forecast)
{
  if (options.backend != Backend::Automatic)
  {
    return options.backend == Backend::Cuda;
  }
  // Who names a GPU wants it used.
  if (options.preferGpu || options.device != 0 || !options.otherDevices.empty() || !MayHaveDevice())
  {
    return true;
  }
  const double gain = forecast.GainOnGpu(Threads::CountFor(options.threads));
  if (gain <= 0 || contextIsUp)
  {
    return gain > 0;
  }
  const auto lost = static_cast<std::uint64_t>(1e6 * std::min(gain, ContextSeconds));
  return static_cast<double>(lostMicroseconds += lost) >= 0.999e6 * ContextSeconds;
}

ExecutionOptions ChooseOnce(ExecutionOptions options, const Forecast& forecast)
{
  options.preferGpu = ShouldTryGpu(options, forecast);
  options.backend = options.preferGpu ? options.backend : Backend::Cpu;
  return options;
}

void NoteContextIsUp()
{
  contextIsUp = true;
}

}
