#include "IsosurfaceBenchmark.h"

#include "vtkGPUMarchingCubes.h"
#include "vtkVoxelCutRuntime.h"

#include <vtkFlyingEdges3D.h>
#include <vtkPolyData.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

namespace
{

constexpr int SweepLength = 20;

template <class Filter>
double TimeUpdate(Filter* filter, double isovalue)
{
  const auto start = std::chrono::steady_clock::now();
  filter->SetValue(0, isovalue);
  filter->Update();
  return MillisecondsSince(start);
}

/// A filter that has never run, on a copy of the image in newly allocated, pageable memory.
template <class Filter>
vtkSmartPointer<Filter> NewFilterOnNewData(const Workload& workload, bool normals)
{
  vtkNew<vtkImageData> copy;
  copy->DeepCopy(workload.Image);
  auto filter = vtkSmartPointer<Filter>::New();
  filter->SetInputData(copy);
  filter->SetComputeNormals(normals);
  return filter;
}

/// Values up to 2% of the data's range to either side, in the order of a slider's drag.
std::vector<double> SweepAround(const Workload& workload)
{
  const double* range = workload.Image->GetScalarRange();
  std::vector<double> values(SweepLength);
  for (int i = 0; i < SweepLength; ++i)
  {
    values[i] =
      workload.Isovalue + 0.02 * (range[1] - range[0]) * (2.0 * i / (SweepLength - 1) - 1);
  }
  return values;
}

/// Returns the triangle count for each value of the sweep.
std::vector<vtkIdType> TimePeer(
  const Workload& workload, const BenchmarkSettings& settings, WorkloadResult& result)
{
  vtkSmartPointer<vtkFlyingEdges3D> peer;
  for (int run = -1; run < settings.Repeats; ++run)
  {
    peer = NewFilterOnNewData<vtkFlyingEdges3D>(workload, settings.Normals);
    const double time = TimeUpdate(peer.Get(), workload.Isovalue);
    if (run >= 0) // The first run starts the threads.
    {
      result.PeerFirst.Samples.push_back(time);
    }
  }
  result.Triangles = peer->GetOutput()->GetNumberOfPolys();
  std::vector<vtkIdType> triangles;
  for (const double isovalue : result.Sweep)
  {
    result.PeerChange.Samples.push_back(TimeUpdate(peer.Get(), isovalue));
    triangles.push_back(peer->GetOutput()->GetNumberOfPolys());
  }
  return triangles;
}

void Check(vtkGPUMarchingCubes* filter, vtkIdType triangles)
{
  if (*filter->GetLastError())
  {
    throw std::runtime_error(filter->GetLastError());
  }
  if (filter->GetOutput()->GetNumberOfPolys() != triangles)
  {
    throw std::runtime_error("The triangle count differs from flying edges' at isovalue " +
      std::to_string(filter->GetValue(0)) + ".");
  }
}

FilterResult TimeFilter(const Workload& workload, const BenchmarkSettings& settings, int backend,
  int structure, const WorkloadResult& peer, const std::vector<vtkIdType>& triangles)
{
  FilterResult result;
  vtkSmartPointer<vtkGPUMarchingCubes> filter;
  const auto firstUpdate = [&](bool cold)
  {
    filter = nullptr;
    if (cold)
    {
      vtkVoxelCutRuntime::TrimMemoryPools();
    }
    filter = NewFilterOnNewData<vtkGPUMarchingCubes>(workload, settings.Normals);
    filter->SetBackend(backend);
    filter->SetAccelerationStructure(structure);
    const double time = TimeUpdate(filter.Get(), workload.Isovalue);
    Check(filter, peer.Triangles);
    return time;
  };
  firstUpdate(true); // Starts the context and the threads, and loads the kernels.
  for (int run = 0; run < settings.Repeats; ++run)
  {
    result.FirstCold.Samples.push_back(firstUpdate(true));
    result.FirstWarm.Samples.push_back(firstUpdate(false));
    result.IndexBuild.Samples.push_back(1e3 * filter->GetStageSeconds("index"));
  }

  for (std::size_t i = 0; i < peer.Sweep.size(); ++i)
  {
    result.IsovalueChange.Samples.push_back(TimeUpdate(filter.Get(), peer.Sweep[i]));
    Check(filter, triangles[i]);
    const double search = filter->GetStageSeconds("search");
    result.Search.Samples.push_back(1e3 * search);
    result.Compute.Samples.push_back(
      1e3 * (search + filter->GetStageSeconds("count") + filter->GetStageSeconds("emit")));
  }
  result.Backend = filter->GetLastBackend();
  result.Structure = filter->GetAccelerationStructureAsString();
  result.VolumeBytes = static_cast<double>(filter->GetPeakVolumeBytes());
  result.ScratchBytes = static_cast<double>(filter->GetPeakScratchBytes());
  result.OutputBytes = static_cast<double>(filter->GetPeakOutputBytes());
  return result;
}

}

double Timing::Quantile(double share) const
{
  std::vector<double> sorted = this->Samples;
  std::sort(sorted.begin(), sorted.end());
  const double position = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  const double above = sorted[std::min(below + 1, sorted.size() - 1)];
  return sorted[below] + (position - static_cast<double>(below)) * (above - sorted[below]);
}

WorkloadResult RunIsosurfaceBenchmark(const Workload& workload, const BenchmarkSettings& settings)
{
  WorkloadResult result;
  result.Name = workload.Name;
  workload.Image->GetDimensions(result.Size);
  result.Isovalue = workload.Isovalue;
  result.Sweep = SweepAround(workload);
  const std::vector<vtkIdType> triangles = TimePeer(workload, settings, result);
  for (const int backend : settings.Backends)
  {
    for (const int structure : settings.Structures)
    {
      result.Filters.push_back(
        TimeFilter(workload, settings, backend, structure, result, triangles));
    }
  }
  return result;
}
