// Where an algorithm runs, and the account it gives afterwards.
#pragma once

#include "Core/Note.h"

#include <chrono>
#include <cstddef>
#include <string>
#include <vector>

namespace voxelcut
{

enum class Backend
{
  Automatic,
  Cuda,
  Cpu
};

const char* NameOf(Backend backend);

struct ExecutionOptions
{
  Backend backend = Backend::Automatic;
  int device = 0;
  /// On the memory to work in, beside input and output: each GPU's, or main memory for the CPU. In
  /// bytes; 0 for none.
  std::size_t memoryLimit = 0;
  int threads = 0;                    ///< 0 for every core.
  std::vector<int> otherDevices = {}; ///< Slabs are spread over these too. One may come twice.
  bool preferGpu = false;             ///< Automatic tries the GPU, however small the call.
  /// Is added to `device`, and counts round the GPUs that there are. Ranks take turns this way.
  int turn = 0;

  std::vector<int> Devices() const
  {
    std::vector<int> devices = otherDevices;
    devices.insert(devices.begin(), device);
    return devices;
  }

  bool operator==(const ExecutionOptions& other) const
  {
    return backend == other.backend && device == other.device && memoryLimit == other.memoryLimit &&
      threads == other.threads && otherDevices == other.otherDevices &&
      preferGpu == other.preferGpu && turn == other.turn;
  }
};

/// The most that a back end has held at once since it was created, in bytes.
struct MemoryPeaks
{
  std::size_t volume = 0;  ///< Its own copy of the samples, if it needs one.
  std::size_t scratch = 0; ///< Index and working memory.
  std::size_t result = 0;

  MemoryPeaks operator+(const MemoryPeaks& other) const
  {
    return { volume + other.volume, scratch + other.scratch, result + other.result };
  }
};

struct Stage
{
  std::string name;
  double seconds = 0;
};

struct ExecutionReport
{
  Backend backend = Backend::Automatic; ///< The one that ran; Automatic if none did.
  Note fallbackReason;                  ///< Why Automatic did not use the GPU.
  std::vector<Stage> stages;            ///< Those that ran, in order.
  MemoryPeaks memory;

  /// For a later call of the same job, on the same engines.
  void Include(const ExecutionReport& later);

  double Seconds() const;

  /// The back end and the times on one line, or empty if nothing ran.
  std::string Summary() const;

  /// The warning that the CPU took over, unless this process has had it for that reason already.
  Note NewFallback() const;
};

void Charge(std::vector<Stage>& stages, const std::string& name, double seconds);

/// Charges the time since its last lap to a stage.
class StageClock
{
public:
  explicit StageClock(std::vector<Stage>& stages)
    : stages_(stages)
  {
  }

  void Lap(const char* name)
  {
    const auto now = std::chrono::steady_clock::now();
    Charge(stages_, name, std::chrono::duration<double>(now - last_).count());
    last_ = now;
  }

private:
  std::vector<Stage>& stages_;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}
