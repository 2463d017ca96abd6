// The benchmark's results as a table and as JSON.
#pragma once

#include "IsosurfaceBenchmark.h"

#include <nlohmann/json.hpp>

void PrintMachine(const BenchmarkSettings& settings);
void PrintTable(const WorkloadResult& result);

/// `others` is an object of further results. Throws if the file cannot be written.
void WriteJson(const std::string& path, const BenchmarkSettings& settings,
  const std::vector<WorkloadResult>& results, const nlohmann::ordered_json& others);
