// Times vtkGPUMarchingCubes with and without ImproveTriangles, beside vtkFlyingEdges3D.
#pragma once

#include "IsosurfaceBenchmark.h"

#include <nlohmann/json.hpp>

/// Prints a table, and returns the same figures as JSON.
nlohmann::ordered_json RunImproveBenchmark(
  const Workload& workload, const BenchmarkSettings& settings);
