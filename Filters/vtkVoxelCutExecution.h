/**
 * @file
 * @brief The settings and the report that all VoxelCut filters share.
 *
 * The filters have different VTK base classes, so they get these members from
 * vtkVoxelCutExecutionMacro:
 *
 * - `Backend`: Automatic takes CUDA or the CPU, whichever should be quicker. Where CUDA cannot run
 *   it uses the CPU, and says why in one warning per process. CUDA fails with the reason instead.
 * - `Devices`: the numbers of the GPUs to spread slabs over; none means GPU 0. Under MPI, the ranks
 *   on a machine take one each in turn, and none means all. GrabCut uses one.
 * - `MemoryLimit`: the most MiB that the filter may work in, beside its input and output: on each
 *   GPU, or in main memory when it runs on the CPU. A larger volume goes through in slabs, and a
 *   job that cannot be cut up is refused. 0 sets no limit.
 * - `NumberOfThreads`: the most CPU threads. 0 means every core that the process may use.
 *
 * And about the last update:
 *
 * - `LastBackend`: "CUDA", "CPU", or empty if it did not finish.
 * - `FallbackReason`: why Automatic could not use the GPU.
 * - `LastError`: the message of its error, or empty.
 * - `NumberOfStages`, `StageName` and `StageSeconds`: what ran, and how long it took.
 * - `PeakVolumeBytes`, `PeakScratchBytes` and `PeakOutputBytes`: the most memory that the back end
 *   has held for its copy of the input, for index and working memory, and for output.
 * - `ExecutionSummary`: the back end and the times on one line.
 */
#ifndef vtkVoxelCutExecution_h
#define vtkVoxelCutExecution_h

#include "vtkIndent.h"
#include "vtkType.h"
#include "vtkVoxelCutFiltersModule.h"

#include <string>
#include <vector>

#ifndef __VTK_WRAP__
namespace voxelcut
{
struct ExecutionOptions;
struct ExecutionReport;
}

class vtkAlgorithm;

struct VTKVOXELCUTFILTERS_EXPORT vtkVoxelCutExecution
{
  int Backend = 0;
  std::vector<int> Devices;
  int MemoryLimit = 0;
  int NumberOfThreads = 0;

  std::string LastBackend;
  std::string FallbackReason;
  std::string LastError;
  std::string Summary;
  std::vector<std::string> StageNames;
  std::vector<double> StageSeconds;
  vtkTypeUInt64 PeakVolumeBytes = 0;
  vtkTypeUInt64 PeakScratchBytes = 0;
  vtkTypeUInt64 PeakOutputBytes = 0;

  /// Under MPI, the devices are shared out among the ranks on this machine.
  voxelcut::ExecutionOptions GetOptions(bool onRanks = false) const;

  /// Takes over a report, and has `filter` warn of a fallback that is new to this process.
  void Record(const voxelcut::ExecutionReport& report, vtkAlgorithm* filter);

  const char* GetStageName(int index) const;
  double GetStageSeconds(const char* name) const;
  void Print(ostream& os, vtkIndent indent) const;
};
#endif

#define vtkVoxelCutSettingMacro(name, highest)                                                     \
  void Set##name(int value)                                                                        \
  {                                                                                                \
    const int clamped = value < 0 ? 0 : (value > (highest) ? (highest) : value);                   \
    if (this->Execution.name != clamped)                                                           \
    {                                                                                              \
      this->Execution.name = clamped;                                                              \
      this->Modified();                                                                            \
    }                                                                                              \
  }                                                                                                \
  int Get##name() const                                                                            \
  {                                                                                                \
    return this->Execution.name;                                                                   \
  }

/// For the public part of a filter that has a vtkVoxelCutExecution named Execution.
#define vtkVoxelCutExecutionMacro()                                                                \
  enum Backends                                                                                    \
  {                                                                                                \
    BACKEND_AUTOMATIC = 0,                                                                         \
    BACKEND_CUDA = 1,                                                                              \
    BACKEND_CPU = 2                                                                                \
  };                                                                                               \
  vtkVoxelCutSettingMacro(Backend, BACKEND_CPU);                                                   \
  void SetBackendToAutomatic()                                                                     \
  {                                                                                                \
    this->SetBackend(BACKEND_AUTOMATIC);                                                           \
  }                                                                                                \
  void SetBackendToCUDA()                                                                          \
  {                                                                                                \
    this->SetBackend(BACKEND_CUDA);                                                                \
  }                                                                                                \
  void SetBackendToCPU()                                                                           \
  {                                                                                                \
    this->SetBackend(BACKEND_CPU);                                                                 \
  }                                                                                                \
  vtkVoxelCutSettingMacro(MemoryLimit, VTK_INT_MAX);                                               \
  vtkVoxelCutSettingMacro(NumberOfThreads, VTK_INT_MAX);                                           \
  void SetDevices(const std::vector<int>& devices)                                                 \
  {                                                                                                \
    if (this->Execution.Devices != devices)                                                        \
    {                                                                                              \
      this->Execution.Devices = devices;                                                           \
      this->Modified();                                                                            \
    }                                                                                              \
  }                                                                                                \
  std::vector<int> GetDevices() const                                                              \
  {                                                                                                \
    return this->Execution.Devices;                                                                \
  }                                                                                                \
  void AddDevice(int device)                                                                       \
  {                                                                                                \
    this->Execution.Devices.push_back(device);                                                     \
    this->Modified();                                                                              \
  }                                                                                                \
  void RemoveAllDevices()                                                                          \
  {                                                                                                \
    this->SetDevices(std::vector<int>());                                                          \
  }                                                                                                \
  const char* GetLastBackend() const                                                               \
  {                                                                                                \
    return this->Execution.LastBackend.c_str();                                                    \
  }                                                                                                \
  const char* GetFallbackReason() const                                                            \
  {                                                                                                \
    return this->Execution.FallbackReason.c_str();                                                 \
  }                                                                                                \
  const char* GetLastError() const                                                                 \
  {                                                                                                \
    return this->Execution.LastError.c_str();                                                      \
  }                                                                                                \
  const char* GetExecutionSummary() const                                                          \
  {                                                                                                \
    return this->Execution.Summary.c_str();                                                        \
  }                                                                                                \
  int GetNumberOfStages() const                                                                    \
  {                                                                                                \
    return static_cast<int>(this->Execution.StageNames.size());                                    \
  }                                                                                                \
  const char* GetStageName(int index) const                                                        \
  {                                                                                                \
    return this->Execution.GetStageName(index);                                                    \
  }                                                                                                \
  double GetStageSeconds(const char* name) const                                                   \
  {                                                                                                \
    return this->Execution.GetStageSeconds(name);                                                  \
  }                                                                                                \
  vtkTypeUInt64 GetPeakVolumeBytes() const                                                         \
  {                                                                                                \
    return this->Execution.PeakVolumeBytes;                                                        \
  }                                                                                                \
  vtkTypeUInt64 GetPeakScratchBytes() const                                                        \
  {                                                                                                \
    return this->Execution.PeakScratchBytes;                                                       \
  }                                                                                                \
  vtkTypeUInt64 GetPeakOutputBytes() const                                                         \
  {                                                                                                \
    return this->Execution.PeakOutputBytes;                                                        \
  }

#endif
