// Where an algorithm runs, and the account it gives afterwards.
#pragma once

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

struct ExecutionOptions
{
  Backend backend = Backend::Automatic;
  int device = 0;
  std::size_t deviceMemoryLimit = 0;  ///< In bytes; 0 for none.
  int threads = 0;                    ///< 0 for every core.
  std::vector<int> otherDevices = {}; ///< Slabs are spread over these too. One may come twice.
  bool preferGpu = false;             ///< Automatic tries the GPU, however small the call.

  std::vector<int> Devices() const
  {
    std::vector<int> devices = otherDevices;
    devices.insert(devices.begin(), device);
    return devices;
  }

  bool operator==(const ExecutionOptions& other) const
  {
    return backend == other.backend && device == other.device &&
      deviceMemoryLimit == other.deviceMemoryLimit && threads == other.threads &&
      otherDevices == other.otherDevices && preferGpu == other.preferGpu;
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
  std::string fallbackReason;           ///< Why Automatic did not use the GPU.
  std::vector<Stage> stages;            ///< Those that ran, in order.
  MemoryPeaks memory;
};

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
    const double seconds = std::chrono::duration<double>(now - last_).count();
    last_ = now;
    for (Stage& stage : stages_)
    {
      if (stage.name == name)
      {
        stage.seconds += seconds;
        return;
      }
    }
    stages_.push_back({ name, seconds });
  }

private:
  std::vector<Stage>& stages_;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}
