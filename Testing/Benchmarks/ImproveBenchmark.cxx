#include "ImproveBenchmark.h"

#include "vtkGPUMarchingCubes.h"

#include <vtkFlyingEdges3D.h>

namespace
{

struct Times
{
  Timing First, Change;
};

template <class Filter>
Times Measure(Filter* filter, const Workload& workload, const BenchmarkSettings& settings)
{
  filter->SetInputData(workload.Image);
  filter->SetComputeNormals(settings.Normals);
  Times times;
  for (int run = -1; run < settings.Repeats; ++run)
  {
    workload.Image->Modified();
    for (Timing* timing : { &times.First, &times.Change })
    {
      filter->SetValue(0, workload.Isovalue + (timing == &times.First ? 1 : 0));
      const auto start = std::chrono::steady_clock::now();
      filter->Update();
      if (run >= 0) // The first run starts the context, the threads and the pools.
      {
        timing->Samples.push_back(MillisecondsSince(start));
      }
    }
  }
  return times;
}

}

nlohmann::ordered_json RunImproveBenchmark(
  const Workload& workload, const BenchmarkSettings& settings)
{
  nlohmann::ordered_json rows;
  const auto report = [&](const std::string& name, const Times& times, const std::string& stages)
  {
    std::printf("%-14s %8.2f (%.2f) %8.2f (%.2f)  %s\n", name.c_str(), times.First.Median(),
      times.First.Spread(), times.Change.Median(), times.Change.Spread(), stages.c_str());
    rows.push_back({ { "filter", name }, { "new_data_ms", times.First.Samples },
      { "new_isovalue_ms", times.Change.Samples } });
  };
  std::printf("\n%-14s %15s %15s\n", workload.Name.c_str(), "new data", "new isovalue");
  report("flying edges", Measure(vtkNew<vtkFlyingEdges3D>().Get(), workload, settings), "");
  for (const int backend : settings.Backends)
  {
    for (const bool improve : { false, true })
    {
      vtkNew<vtkGPUMarchingCubes> filter;
      filter->SetBackend(backend);
      filter->SetImproveTriangles(improve);
      const Times times = Measure(filter.Get(), workload, settings);
      if (*filter->GetLastError())
      {
        throw std::runtime_error(filter->GetLastError());
      }
      report(filter->GetLastBackend() + std::string(improve ? ", improved" : ""), times,
        filter->GetExecutionSummary());
    }
  }
  return rows;
}
