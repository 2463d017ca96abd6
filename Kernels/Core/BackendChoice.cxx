#include "Core/BackendChoice.h"

#include "Core/Devices.h"
#include "Core/Threads.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <system_error>
#include <thread>

#include <unistd.h>

namespace voxelcut
{
namespace
{

constexpr double ContextSeconds = 0.3;
/// What a job loses to waking its threads for each pass.
constexpr double WakingSeconds = 50e-6;
/// The time that the CPU may lose to the GPU before the context is started.
constexpr double Patience = 0.01;

/// GPU 0's context is up, or is known to fail.
std::atomic<bool> settled = false;

/// Never destroyed, because the handler at exit needs it.
struct Starter
{
  std::mutex mutex;
  double lostSeconds = 0;
  int jobs = 0;
  std::thread thread;
  pid_t process = 0;
};

Starter& TheStarter()
{
  static auto* const starter = new Starter;
  return *starter;
}

/// The process must not end while the driver is starting. A fork has no such thread to wait for.
void AwaitStarter()
{
  if (Starter& starter = TheStarter(); starter.process == getpid())
  {
    starter.thread.join();
  }
}

void StartOnceItPays(double lostSeconds)
{
  Starter& starter = TheStarter();
  const std::lock_guard lock(starter.mutex);
  starter.lostSeconds += lostSeconds;
  // After a single job, the process may be about to end.
  if (++starter.jobs < 3 || starter.lostSeconds < Patience || starter.process != 0)
  {
    return;
  }
  try
  {
    starter.thread = std::thread(
      []
      {
        StartContext(0);
        settled = true;
      });
    starter.process = getpid();
    std::atexit(AwaitStarter);
  }
  catch (const std::system_error&)
  {
    settled = true;
  }
}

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
  // Who names a GPU, or limits its memory, wants it used.
  if (options.preferGpu || options.device != 0 || !options.otherDevices.empty() ||
    options.deviceMemoryLimit != 0 || !MayHaveDevice())
  {
    return true;
  }
  const double gain = forecast.GainOnGpu(Threads::CountFor(options.threads));
  if (gain > 0 && !settled && gain < ContextSeconds)
  {
    StartOnceItPays(gain);
    return false;
  }
  return gain > 0;
}

ExecutionOptions ChooseOnce(ExecutionOptions options, const Forecast& forecast)
{
  options.preferGpu = ShouldTryGpu(options, forecast);
  options.backend = options.preferGpu ? options.backend : Backend::Cpu;
  return options;
}

void NoteContextIsUp(int device)
{
  if (device == 0)
  {
    settled = true;
  }
}

}
