#include "GrabCutBenchmark.h"

#include "SegmentationCases.h"
#include "Volumes.h"

#include <numeric>

namespace
{

/// `seedAt` is the position and the radius of a background seed.
nlohmann::ordered_json TimeGrabCut(vtkImageData* image, const Box& box,
  const std::array<double, 4>& seedAt, const BenchmarkSettings& settings)
{
  const double boxVoxels = (box[1] - box[0] + 1.0) * (box[3] - box[2] + 1) * (box[5] - box[4] + 1);
  nlohmann::ordered_json rows;
  for (const int backend : settings.Backends)
  {
    Timing whole;
    Timing seed;
    vtkSmartPointer<vtkGPUGrabCut> filter;
    std::string summary;
    double changed = 0;
    for (int run = -1; run < settings.Repeats; ++run)
    {
      const auto timeUpdate = [&](Timing& timing)
      {
        const auto start = std::chrono::steady_clock::now();
        filter->Update();
        if (run >= 0) // The first run starts the context and the threads.
        {
          timing.Samples.push_back(MillisecondsSince(start));
        }
        if (*filter->GetLastError())
        {
          throw std::runtime_error(filter->GetLastError());
        }
        return MaskOf(filter);
      };
      filter = vtkSmartPointer<vtkGPUGrabCut>::New();
      filter->SetBackend(backend);
      filter->SetInputData(image);
      filter->SetBoxExtent(box.data());
      const Labels before = timeUpdate(whole);
      const auto voxels = static_cast<double>(filter->GetObjectVoxelCount());
      summary = filter->GetExecutionSummary();
      filter->AddBackgroundSeed(seedAt[0], seedAt[1], seedAt[2], seedAt[3]);
      const Labels after = timeUpdate(seed);
      changed = static_cast<double>(std::inner_product(before.begin(), before.end(), after.begin(),
                  std::size_t{}, std::plus<>(), std::not_equal_to<>())) /
        voxels;
    }
    const double bytes =
      static_cast<double>(filter->GetPeakVolumeBytes() + filter->GetPeakScratchBytes()) / boxVoxels;
    const double surfaceBytes = static_cast<double>(filter->GetPeakOutputBytes()) / boxVoxels;
    std::printf("%-5s whole %.1f (%.1f): %s\n      one more seed %.1f (%.1f), which changes %.1f%% "
                "of the object: %s\n"
                "      %.1f bytes a voxel of the box, and %.1f for the surface's mesh\n",
      filter->GetLastBackend(), whole.Median(), whole.Spread(), summary.c_str(), seed.Median(),
      seed.Spread(), 100 * changed, filter->GetExecutionSummary(), bytes, surfaceBytes);
    rows.push_back({ { "backend", filter->GetLastBackend() }, { "whole_ms", whole.Median() },
      { "whole_spread_ms", whole.Spread() }, { "seed_ms", seed.Median() },
      { "seed_spread_ms", seed.Spread() }, { "share_changed", changed },
      { "bytes_per_voxel", bytes }, { "mesh_bytes_per_voxel", surfaceBytes } });
  }
  return rows;
}

}

nlohmann::ordered_json RunGrabCutBenchmark(
  const std::filesystem::path& data, const BenchmarkSettings& settings)
{
  std::printf("\nGrabCut on engine, with its surface\n");
  return TimeGrabCut(ReadScan(data / "volumes" / "engine.nrrd"), { 56, 209, 18, 225, 2, 111 },
    { 132, 121, 56, 25 }, settings);
}

nlohmann::ordered_json RunLargeBoxBenchmark(
  const std::filesystem::path& /*data*/, const BenchmarkSettings& settings)
{
  std::printf("\nGrabCut on the Concrete Phantom, with its surface\n");
  const auto image = Phantom(544, 544, 544);
  const double* middle = image->GetCenter();
  return TimeGrabCut(image, { 16, 527, 16, 527, 16, 527 },
    { middle[0], middle[1], middle[2], 25 * image->GetSpacing()[0] }, settings);
}
