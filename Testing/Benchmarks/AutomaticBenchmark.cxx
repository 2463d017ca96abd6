#include "AutomaticBenchmark.h"

#include "Volumes.h"

#include "vtkGPUMarchingCubes.h"

#include <vtkFlyingEdges3D.h>
#include <vtkPolyData.h>

#include <unistd.h>

#include <cstdio>

namespace
{

using Json = nlohmann::ordered_json;

constexpr int Peer = -1;
const char* const BackendNames[] = { "Automatic", "CUDA", "CPU" };

/// Each update takes the next image if there are several, and otherwise new isovalues.
struct Job
{
  std::string Name;
  std::vector<vtkSmartPointer<vtkImageData>> Images;
  std::vector<double> Isovalues;
  double Step; ///< Between one update's isovalues and the next one's.
};

struct Setting
{
  int Backend;
  int Structure;
  std::string StructureName;
  std::string RanOn;
  Timing Time;
};

/// Times some updates of a new filter, after two that fill its caches. Returns all their triangles.
template <class Filter>
vtkIdType TimeUpdates(Filter* filter, const Job& job, Timing& timing)
{
  vtkIdType triangles = 0;
  for (int update = 0; update < 8; ++update)
  {
    vtkImageData* image = job.Images[update % job.Images.size()];
    if (job.Images.size() > 1)
    {
      image->Modified();
    }
    const auto start = std::chrono::steady_clock::now();
    filter->SetInputData(image);
    for (std::size_t i = 0; i < job.Isovalues.size(); ++i)
    {
      filter->SetValue(static_cast<int>(i), job.Isovalues[i] + update * job.Step);
    }
    filter->Update();
    if (update >= 2)
    {
      timing.Samples.push_back(MillisecondsSince(start));
    }
    triangles += filter->GetOutput()->GetNumberOfPolys();
  }
  return triangles;
}

vtkIdType TimeSetting(const Job& job, Setting& setting)
{
  if (setting.Backend == Peer)
  {
    const vtkNew<vtkFlyingEdges3D> peer;
    return TimeUpdates(peer.Get(), job, setting.Time);
  }
  vtkNew<vtkGPUMarchingCubes> filter;
  filter->SetBackend(setting.Backend);
  filter->SetAccelerationStructure(setting.Structure);
  const vtkIdType triangles = TimeUpdates(filter.Get(), job, setting.Time);
  setting.StructureName = filter->GetAccelerationStructureAsString();
  setting.RanOn = filter->GetLastBackend();
  return triangles;
}

/// The settings take turns, so that a slow spell of the machine hits them all.
Json Compare(const Job& job, const BenchmarkSettings& given, const std::vector<int>& structures)
{
  std::vector<Setting> settings = { { Peer, 0, {}, {}, {} }, { 0, 0, {}, {}, {} } };
  for (const int backend : given.Backends)
  {
    for (const int structure : structures)
    {
      settings.push_back({ backend, structure, {}, {}, {} });
    }
  }
  // The first round starts the context and the threads.
  for (int round = -1; round < given.Repeats; ++round)
  {
    vtkIdType expected = 0;
    for (Setting& setting : settings)
    {
      const vtkIdType triangles = TimeSetting(job, setting);
      expected = setting.Backend == Peer ? triangles : expected;
      if (triangles != expected)
      {
        throw std::runtime_error("The triangle count differs from flying edges' on " + job.Name);
      }
      setting.Time.Samples.resize(round < 0 ? 0 : setting.Time.Samples.size());
    }
  }

  const double peer = settings[0].Time.Median();
  const double automatic = settings[1].Time.Median();
  std::printf("%-16s flying edges %8.3f   Automatic %8.3f on %-4s", job.Name.c_str(), peer,
    automatic, settings[1].RanOn.c_str());
  Json row = { { "name", job.Name }, { "samples", job.Images[0]->GetNumberOfPoints() },
    { "flying_edges_ms", peer }, { "automatic_ms", automatic },
    { "automatic_ran_on", settings[1].RanOn } };
  for (auto first = settings.begin() + 2; first != settings.end();)
  {
    const auto last = first + static_cast<std::ptrdiff_t>(structures.size());
    const Setting& best = *std::min_element(first, last,
      [](const Setting& a, const Setting& b) { return a.Time.Median() < b.Time.Median(); });
    std::printf("   %s %8.3f %-12s", BackendNames[best.Backend], best.Time.Median(),
      structures.size() > 1 ? best.StructureName.c_str() : "");
    for (; first != last; ++first)
    {
      row[BackendNames[first->Backend]][first->StructureName] = first->Time.Median();
    }
  }
  std::printf("\n");
  std::fflush(stdout);
  return row;
}

Job Series(const std::string& name, int side)
{
  return { name, { Phantom(side, side, side, 1), Phantom(side, side, side, 2) },
    { PhantomIsovalue }, 0 };
}

}

Json RunWorkloadBenchmark(const std::filesystem::path& /*data*/, const BenchmarkSettings& settings)
{
  std::printf("\nUpdates in turn, and each back end with its best structure\n");
  const auto phantom = Phantom(256, 256, 256);
  std::vector<double> ten(10);
  for (std::size_t i = 0; i < ten.size(); ++i)
  {
    ten[i] = 8000.5 + 2000 * static_cast<double>(i);
  }
  Json rows;
  for (const Job& job : { Job{ "float", { AsFloat(phantom) }, { PhantomIsovalue }, 50 },
         Job{ "gyroid", { Gyroid(192) }, { 0.01 }, 0.01 },
         Job{ "noise", { Noise(128) }, { 120.5 }, 1 },
         Job{ "32^3", { Phantom(32, 32, 32) }, { PhantomIsovalue }, 50 },
         Job{ "ten isovalues", { phantom }, ten, 50 }, Series("time series", 256) })
  {
    rows.push_back(Compare(job, settings, settings.Structures));
  }
  return rows;
}

Json RunSizeBenchmark(const std::filesystem::path& /*data*/, const BenchmarkSettings& settings)
{
  std::printf("\nThe Concrete Phantom at each size\n");
  Json rows;
  for (const int side : { 16, 24, 32, 48, 64, 96, 128, 192, 256, 512, 768 })
  {
    BenchmarkSettings shorter = settings;
    shorter.Repeats = side > 256 ? 1 : settings.Repeats;
    const Job series = Series(std::to_string(side) + " new data", side);
    const Job slider = { std::to_string(side) + " new value", { series.Images[0] },
      series.Isovalues, 50 };
    rows["new_isovalue"].push_back(Compare(slider, shorter, { 0 }));
    rows["new_data"].push_back(Compare(series, shorter, { 0 }));
  }
  return rows;
}

double TimeOneOff(int side, int backend)
{
  // Made on one thread, so that no filter finds its threads started.
  const auto image = Gyroid(side, side / 2.0);
  const auto start = std::chrono::steady_clock::now();
  const auto run = [&](auto* filter)
  {
    filter->SetInputData(image);
    filter->SetValue(0, 0);
    filter->Update();
    return MillisecondsSince(start);
  };
  if (backend == Peer)
  {
    return run(vtkNew<vtkFlyingEdges3D>().Get());
  }
  vtkNew<vtkGPUMarchingCubes> filter;
  filter->SetBackend(backend);
  return run(filter.Get());
}

Json RunOneOffBenchmark(const std::filesystem::path& /*data*/, const BenchmarkSettings& settings)
{
  std::printf("\nThe only update of a new process, on a wide gyroid\n");
  std::vector<int> backends = { Peer, 0 };
  backends.insert(backends.end(), settings.Backends.begin(), settings.Backends.end());
  Json rows;
  for (const int side : { 32, 256 })
  {
    Json row = { { "side", side } };
    std::printf("%4d^3", side);
    for (const int backend : backends)
    {
      const std::string command = "/proc/" + std::to_string(getpid()) + "/exe --one-off " +
        std::to_string(side) + " " + std::to_string(backend);
      Timing timing;
      for (int run = 0; run < settings.Repeats; ++run)
      {
        // NOLINTNEXTLINE(bugprone-command-processor): the command holds only numbers.
        const std::unique_ptr<FILE, int (*)(FILE*)> child(popen(command.c_str(), "r"), pclose);
        timing.Samples.push_back(Json::parse(child.get()).get<double>());
      }
      const char* name = backend == Peer ? "flying edges" : BackendNames[backend];
      std::printf("   %s %8.2f", name, timing.Median());
      row[name] = timing.Median();
    }
    std::printf("\n");
    rows.push_back(row);
  }
  return rows;
}
