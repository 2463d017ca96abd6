#include "vtkVoxelCutExecution.h"

#include "Pipeline/vtkVoxelCutGuard.h"

#include "Core/Errors.h"
#include "Core/Execution.h"
#include "Formats/Text.h"

#include <vtkAlgorithm.h>

#include <algorithm>

namespace
{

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
  this->LastBackend = ran ? NameOf(report.backend) : "";
  this->FallbackReason = vtkVoxelCut::Worded(report.fallbackReason);
  this->PeakVolumeBytes = report.memory.volume;
  this->PeakScratchBytes = report.memory.scratch;
  this->PeakOutputBytes = report.memory.result;
  this->StageNames.clear();
  this->StageSeconds.clear();
  for (const voxelcut::Stage& stage : report.stages)
  {
    this->StageNames.push_back(stage.name);
    this->StageSeconds.push_back(stage.seconds);
  }
  this->Summary = report.Summary();
  vtkVoxelCut::Warn(filter, report.NewFallback());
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
  os << indent << "Backend: " << NameOf(static_cast<voxelcut::Backend>(this->Backend)) << "\n";
  os << indent << "Devices:";
  for (const int device : this->Devices)
  {
    os << " " << device;
  }
  os << "\n" << indent << "MemoryLimit: " << this->MemoryLimit << "\n";
  os << indent << "NumberOfThreads: " << this->NumberOfThreads << "\n";
  os << indent << "ExecutionSummary: " << this->Summary << "\n";
}
