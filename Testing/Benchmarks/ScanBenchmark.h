// The benchmarks of whole scans. Each prints a table, and returns the same figures as JSON. They
// write the Concrete Phantom as TIFF slices into the temporary folder, and read them from the page
// cache.
#pragma once

#include "IsosurfaceBenchmark.h"

#include <nlohmann/json.hpp>

#include <filesystem>

/// The median on `core`, beside vtkImageMedian3D.
nlohmann::ordered_json RunMedianBenchmark(
  const std::filesystem::path& data, const BenchmarkSettings& settings);

/// From the slices of `core` to an STL file, beside the same steps in VTK.
nlohmann::ordered_json RunScanBenchmark(
  const std::filesystem::path& data, const BenchmarkSettings& settings);

/// The same job on up to ten times the voxels, with its peak memory under a limit.
nlohmann::ordered_json RunScalingBenchmark(
  const std::filesystem::path& data, const BenchmarkSettings& settings);
