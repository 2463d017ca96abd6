// What MedianFilter asks of a back end.
#pragma once

#include "Core/Execution.h"
#include "Denoise/Keys.h"

namespace voxelcut
{

class MedianEngine
{
public:
  virtual ~MedianEngine() = default;
  virtual void Apply(const MedianJob& job, const Progress& progress) = 0;
  virtual MemoryPeaks Peaks() const = 0;
};

std::unique_ptr<MedianEngine> MakeCpuMedian(const ExecutionOptions& options);
std::unique_ptr<MedianEngine> MakeCudaMedian(const ExecutionOptions& options);

}
