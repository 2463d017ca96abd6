// How Automatic fares beside each setting and beside vtkFlyingEdges3D. Each benchmark prints a
// table, and returns the same figures as JSON.
#pragma once

#include "IsosurfaceBenchmark.h"

#include <nlohmann/json.hpp>

#include <filesystem>

/// On work that does not flatter an index, with every back end and structure.
nlohmann::ordered_json RunWorkloadBenchmark(
  const std::filesystem::path& data, const BenchmarkSettings& settings);

/// On the Concrete Phantom from 16 to 1024 samples a side.
nlohmann::ordered_json RunSizeBenchmark(
  const std::filesystem::path& data, const BenchmarkSettings& settings);

/// The only update of a new process, which has to start the threads or the CUDA context.
nlohmann::ordered_json RunOneOffBenchmark(
  const std::filesystem::path& data, const BenchmarkSettings& settings);

/// What those processes do. Returns milliseconds. A negative back end stands for the peer.
double TimeOneOff(int side, int backend);
