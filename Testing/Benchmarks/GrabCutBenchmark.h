// The benchmarks of segmentation. Each prints a table, and returns the same figures as JSON.
#pragma once

#include "IsosurfaceBenchmark.h"

#include <nlohmann/json.hpp>

#include <filesystem>

/// The minimum cut beside libmaxflow: on the reference cuts, and on each sample scan's first cut.
nlohmann::ordered_json RunCutBenchmark(
  const std::filesystem::path& data, const BenchmarkSettings& settings);

/// A whole GrabCut on the engine, and one more seed.
nlohmann::ordered_json RunGrabCutBenchmark(
  const std::filesystem::path& data, const BenchmarkSettings& settings);

/// The same in a box of 512^3 voxels of the Concrete Phantom.
nlohmann::ordered_json RunLargeBoxBenchmark(
  const std::filesystem::path& data, const BenchmarkSettings& settings);

/// Dice on the sample scans, beside two methods that know nothing.
nlohmann::ordered_json RunQualityReport(
  const std::filesystem::path& data, const BenchmarkSettings& settings);
