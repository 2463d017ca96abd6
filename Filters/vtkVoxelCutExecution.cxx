#include "vtkVoxelCutExecution.h"

#include "vtkVoxelCutGuard.h"

#include "Core/Errors.h"
#include "Core/Execution.h"
#include "Formats/Text.h"

#include <vtkAlgorithm.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <mutex>
#include <set>

namespace
{

const char* const BackendNames[] = { "Automatic", "CUDA", "CPU" };

/// Reasons that differ only in their numbers count as one.
bool IsNewReason(std::string reason)
{
  static std::mutex mutex;
  static std::set<std::string> given;
  reason.erase(
    std::remove_if(reason.begin(), reason.end(), [](char c) { return c >= '0' && c <= '9'; }),
    reason.end());
  const std::lock_guard lock(mutex);
  return given.insert(reason).second;
}

std::string Milliseconds(double seconds)
{
  char text[32];
  return { text,
    std::to_chars(text, std::end(text), std::round(seconds * 1e5) / 100, std::chars_format::fixed)
      .ptr };
}

/// The rank among those on this machine, as MPI launchers give it, or -1.
int LocalRank()
{
  for (const char* name : { "OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK",
         "MPI_LOCALRANKID", "PALS_LOCAL_RANKID", "SLURM_LOCALID" })
  {
    int rank = 0;
    if (const char* text = std::getenv(name); text && voxelcut::ParseNumber(text, rank))
    {
      return rank;
    }
  }
  return -1;
}

}

voxelcut::ExecutionOptions vtkVoxelCutExecution::GetOptions(bool onRanks) const
{
  const auto backend = static_cast<voxelcut::Backend>(this->Backend);
  std::vector<int> devices = this->Devices;
  const int rank = onRanks ? LocalRank() : -1;
  if (rank >= 0 && !devices.empty())
  {
    devices = { devices[rank % devices.size()] };
  }
  const int turn = devices.empty() ? std::max(rank, 0) : 0;
  devices.resize(std::max<std::size_t>(devices.size(), 1));
  return { backend, devices.front(), static_cast<std::size_t>(this->MemoryLimit) << 20,
    this->NumberOfThreads, { devices.begin() + 1, devices.end() }, false, turn };
}

void vtkVoxelCutExecution::Record(const voxelcut::ExecutionReport& report, vtkAlgorithm* filter)
{
  const bool ran = report.backend != voxelcut::Backend::Automatic;
  this->LastBackend = ran ? BackendNames[static_cast<int>(report.backend)] : "";
  this->FallbackReason = vtkVoxelCut::Worded(report.fallbackReason);
  this->PeakVolumeBytes = report.memory.volume;
  this->PeakScratchBytes = report.memory.scratch;
  this->PeakOutputBytes = report.memory.result;
  this->StageNames.clear();
  this->StageSeconds.clear();
  double total = 0;
  std::string parts;
  for (const voxelcut::Stage& stage : report.stages)
  {
    this->StageNames.push_back(stage.name);
    this->StageSeconds.push_back(stage.seconds);
    total += stage.seconds;
    parts += (parts.empty() ? "" : ", ") + stage.name + " " + Milliseconds(stage.seconds);
  }
  this->Summary = ran ? this->LastBackend + ", " + Milliseconds(total) + " ms (" + parts + ")" : "";
  if (!this->FallbackReason.empty() && IsNewReason(this->FallbackReason))
  {
    vtkWarningWithObjectMacro(filter, "Running on the CPU. " << this->FallbackReason);
  }
}

const char* vtkVoxelCutExecution::GetStageName(int index) const
{
  const bool exists = index >= 0 && index < static_cast<int>(this->StageNames.size());
  return exists ? this->StageNames[index].c_str() : nullptr;
}

double vtkVoxelCutExecution::GetStageSeconds(const char* name) const
{
  for (std::size_t i = 0; name && i < this->StageNames.size(); ++i)
  {
    if (this->StageNames[i] == name)
    {
      return this->StageSeconds[i];
    }
  }
  return 0;
}

void vtkVoxelCutExecution::Print(ostream& os, vtkIndent indent) const
{
  os << indent << "Backend: " << BackendNames[this->Backend] << "\n";
  os << indent << "Devices:";
  for (const int device : this->Devices)
  {
    os << " " << device;
  }
  os << "\n" << indent << "MemoryLimit: " << this->MemoryLimit << "\n";
  os << indent << "NumberOfThreads: " << this->NumberOfThreads << "\n";
  os << indent << "ExecutionSummary: " << this->Summary << "\n";
}
