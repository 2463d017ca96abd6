#include "Core/Execution.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <mutex>
#include <set>

namespace voxelcut
{
namespace
{

std::string Milliseconds(double seconds)
{
  char text[32];
  return { text,
    std::to_chars(text, std::end(text), std::round(seconds * 1e5) / 100, std::chars_format::fixed)
      .ptr };
}

}

const char* NameOf(Backend backend)
{
  return backend == Backend::Cuda ? "CUDA" : backend == Backend::Cpu ? "CPU" : "Automatic";
}

void Charge(std::vector<Stage>& stages, const std::string& name, double seconds)
{
  for (Stage& stage : stages)
  {
    if (stage.name == name)
    {
      stage.seconds += seconds;
      return;
    }
  }
  stages.push_back({ name, seconds });
}

void ExecutionReport::Include(const ExecutionReport& later)
{
  backend = later.backend;
  fallbackReason = later.fallbackReason.IsEmpty() ? fallbackReason : later.fallbackReason;
  memory = later.memory;
  for (const Stage& stage : later.stages)
  {
    Charge(stages, stage.name, stage.seconds);
  }
}

double ExecutionReport::Seconds() const
{
  double total = 0;
  for (const Stage& stage : stages)
  {
    total += stage.seconds;
  }
  return total;
}

std::string ExecutionReport::Summary() const
{
  std::string parts;
  for (const Stage& stage : stages)
  {
    parts += (parts.empty() ? "" : ", ") + stage.name + " " + Milliseconds(stage.seconds);
  }
  return backend == Backend::Automatic
    ? ""
    : NameOf(backend) + (", " + Milliseconds(Seconds()) + " ms (" + parts + ")");
}

Note ExecutionReport::NewFallback() const
{
  static std::mutex mutex;
  static std::set<std::string> given = { "" };
  // Reasons that differ only in their numbers count as one.
  std::string kind = fallbackReason.For(FrontEnd::Filters);
  kind.erase(std::remove_if(kind.begin(), kind.end(), [](char c) { return c >= '0' && c <= '9'; }),
    kind.end());
  const std::lock_guard lock(mutex);
  return given.insert(kind).second ? fallbackReason.After("Running on the CPU.") : Note();
}

}
