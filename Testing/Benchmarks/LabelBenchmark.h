// Times vtkGPULabelSurfaces beside vtkSurfaceNets3D, which VTK has from 9.3 on.
#pragma once

#include "IsosurfaceBenchmark.h"

#include <nlohmann/json.hpp>

#include <filesystem>

/// On three label maps in `data`, and on the knee with ten times the voxels.
nlohmann::ordered_json RunLabelBenchmark(
  const std::filesystem::path& data, const BenchmarkSettings& settings);
