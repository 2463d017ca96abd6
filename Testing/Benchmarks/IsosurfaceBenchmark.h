// Times vtkGPUMarchingCubes and vtkFlyingEdges3D on one volume.
#pragma once

#include <vtkImageData.h>
#include <vtkSmartPointer.h>

#include <chrono>
#include <string>
#include <vector>

inline double MillisecondsSince(std::chrono::steady_clock::time_point start)
{
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
    .count();
}

/// Milliseconds.
struct Timing
{
  std::vector<double> Samples;

  double Quantile(double share) const;
  double Median() const { return this->Quantile(0.5); }
  /// The range of the middle half.
  double Spread() const { return this->Quantile(0.75) - this->Quantile(0.25); }
};

struct Workload
{
  std::string Name;
  vtkSmartPointer<vtkImageData> Image;
  double Isovalue = 0;
};

struct BenchmarkSettings
{
  std::vector<int> Backends;
  std::vector<int> Structures;
  int Repeats = 5;
  bool Normals = true;
};

struct FilterResult
{
  std::string Backend;
  std::string Structure;
  Timing IndexBuild, FirstCold, FirstWarm, IsovalueChange, Search, Compute;
  double VolumeBytes = 0;
  double ScratchBytes = 0;
  double OutputBytes = 0;
};

struct WorkloadResult
{
  std::string Name;
  int Size[3] = {};
  double Isovalue = 0;
  std::vector<double> Sweep;
  vtkIdType Triangles = 0;
  Timing PeerFirst, PeerChange;
  std::vector<FilterResult> Filters;
};

/// Throws if a filter fails, or if its triangle count ever differs from the peer's.
WorkloadResult RunIsosurfaceBenchmark(const Workload& workload, const BenchmarkSettings& settings);
