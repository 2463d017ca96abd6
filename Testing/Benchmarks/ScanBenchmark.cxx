#include "ScanBenchmark.h"

#include "vtkConcretePhantom.h"
#include "vtkGPUMedian.h"
#include "vtkScanMesher.h"
#include "vtkVoxelCutRuntime.h"

#include <vtkFlyingEdges3D.h>
#include <vtkImageMedian3D.h>
#include <vtkSTLWriter.h>
#include <vtkStringArray.h>
#include <vtkTIFFReader.h>
#include <vtkTIFFWriter.h>

#include <unistd.h>

#include <atomic>
#include <fstream>
#include <functional>
#include <thread>

namespace
{

using Size = std::array<int, 3>;
constexpr Size Core = { 1024, 1024, 585 };
constexpr double Isovalue = 25000;

double Milliseconds(const std::function<void()>& work)
{
  const auto start = std::chrono::steady_clock::now();
  work();
  return MillisecondsSince(start);
}

template <class Filter>
double TimeUpdate(Filter* filter)
{
  const double milliseconds = Milliseconds([&] { filter->Update(); });
  if (*filter->GetLastError())
  {
    throw std::runtime_error(filter->GetLastError());
  }
  return milliseconds;
}

class Slices
{
public:
  explicit Slices(const Size& size)
    : Folder(
        std::filesystem::temp_directory_path() / ("voxelcut-bench-" + std::to_string(getpid())))
  {
    std::filesystem::create_directory(this->Folder);
    vtkNew<vtkConcretePhantom> phantom;
    phantom->SetDimensions(size.data());
    for (int first = 0; first < size[2]; first += 64)
    {
      const int extent[6] = { 0, size[0] - 1, 0, size[1] - 1, first,
        std::min(first + 64, size[2]) - 1 };
      phantom->UpdateExtent(extent);
      for (int z = first; z <= extent[5]; ++z)
      {
        vtkNew<vtkImageData> slice;
        slice->SetDimensions(size[0], size[1], 1);
        slice->AllocateScalars(VTK_UNSIGNED_SHORT, 1);
        std::memcpy(slice->GetScalarPointer(), phantom->GetOutput()->GetScalarPointer(0, 0, z),
          2 * slice->GetNumberOfPoints());
        const std::string name = this->Folder / (std::to_string(z) + ".tif");
        this->Names->InsertNextValue(name);
        vtkNew<vtkTIFFWriter> writer;
        writer->SetCompressionToNoCompression();
        writer->SetInputData(slice);
        writer->SetFileName(name.c_str());
        writer->Write();
      }
    }
  }
  ~Slices()
  {
    std::error_code ignored;
    std::filesystem::remove_all(this->Folder, ignored);
  }
  Slices(const Slices&) = delete;
  Slices& operator=(const Slices&) = delete;

  /// Without a file of that name.
  std::string FreeOutput() const
  {
    std::filesystem::remove(this->Folder / "mesh.stl");
    return this->Folder / "mesh.stl";
  }

  vtkSmartPointer<vtkScanMesher> NewMesher(int backend) const
  {
    vtkNew<vtkScanReader> reader;
    reader->SetFileName(this->Folder.c_str());
    reader->SetSpacing(1, 1, 1);
    auto mesher = vtkSmartPointer<vtkScanMesher>::New();
    mesher->SetReader(reader);
    mesher->SetMedianSize(3);
    mesher->SetIsovalue(Isovalue);
    mesher->ComputeReportOn(); // As the command does.
    mesher->SetBackend(backend);
    mesher->SetFileName(this->FreeOutput().c_str());
    vtkVoxelCutRuntime::TrimMemoryPools();
    return mesher;
  }

  std::filesystem::path Folder;
  vtkNew<vtkStringArray> Names;
};

double ResidentMebibytes()
{
  double size = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

/// How far the resident memory rises during `work`.
double PeakRise(const std::function<void()>& work)
{
  const double idle = ResidentMebibytes();
  double peak = idle;
  std::atomic<bool> done = false;
  std::thread watcher(
    [&]
    {
      for (; !done; std::this_thread::sleep_for(std::chrono::milliseconds(2)))
      {
        peak = std::max(peak, ResidentMebibytes());
      }
    });
  work();
  done = true;
  watcher.join();
  return peak - idle;
}

}

nlohmann::ordered_json RunMedianBenchmark(
  const std::filesystem::path& /*data*/, const BenchmarkSettings& settings)
{
  vtkNew<vtkConcretePhantom> phantom;
  phantom->SetDimensions(Core.data());
  phantom->Update();
  vtkNew<vtkImageMedian3D> peer;
  peer->SetInputData(phantom->GetOutput());
  peer->SetKernelSize(3, 3, 3);
  peer->SetEnableSMP(true);
  const double peerTime = Milliseconds([&] { peer->Update(); });
  std::printf("\nMedian on core\nvtkImageMedian3D, size 3: %.0f\n", peerTime);
  nlohmann::ordered_json rows = { { { "backend", "vtkImageMedian3D" }, { "size", 3 },
    { "ms", peerTime } } };
  for (const int backend : settings.Backends)
  {
    for (const int size : { 3, 5, 7 })
    {
      Timing timing;
      std::string name;
      for (int run = 0; run < (size == 3 ? settings.Repeats : 1); ++run)
      {
        vtkNew<vtkGPUMedian> median;
        median->SetInputData(phantom->GetOutput());
        median->SetBackend(backend);
        median->SetKernelSize(size);
        timing.Samples.push_back(TimeUpdate(median.Get()));
        name = median->GetLastBackend();
      }
      std::printf(
        "%-5s size %d: %.0f (%.0f)", name.c_str(), size, timing.Median(), timing.Spread());
      size == 3 ? std::printf(", %.1f times faster\n", peerTime / timing.Median())
                : std::printf("\n");
      rows.push_back({ { "backend", name }, { "size", size }, { "ms", timing.Median() },
        { "samples_ms", timing.Samples } });
    }
  }
  return rows;
}

nlohmann::ordered_json RunScanBenchmark(
  const std::filesystem::path& /*data*/, const BenchmarkSettings& settings)
{
  const Slices slices(Core);
  vtkNew<vtkTIFFReader> reader;
  vtkNew<vtkImageMedian3D> median;
  vtkNew<vtkFlyingEdges3D> contour;
  vtkNew<vtkSTLWriter> writer;
  reader->SetFileNames(slices.Names);
  median->SetInputConnection(reader->GetOutputPort());
  median->SetKernelSize(3, 3, 3);
  median->SetEnableSMP(true);
  contour->SetInputConnection(median->GetOutputPort());
  contour->SetValue(0, Isovalue);
  contour->ComputeNormalsOff();
  contour->ComputeScalarsOff();
  writer->SetInputConnection(contour->GetOutputPort());
  writer->SetFileTypeToBinary();
  writer->SetFileName(slices.FreeOutput().c_str());
  const std::vector<double> steps = { Milliseconds([&] { reader->Update(); }),
    Milliseconds([&] { median->Update(); }), Milliseconds([&] { contour->Update(); }),
    Milliseconds([&] { writer->Write(); }) };
  const double peerTime = steps[0] + steps[1] + steps[2] + steps[3];
  std::printf("\nSlices of core, median 3, surface, STL\n"
              "VTK   %.0f (read %.0f, median %.0f, surface %.0f, write %.0f)\n",
    peerTime, steps[0], steps[1], steps[2], steps[3]);
  nlohmann::ordered_json rows = { { { "backend", "VTK" }, { "ms", peerTime },
    { "steps_ms", steps } } };
  for (const int backend : settings.Backends)
  {
    Timing timing;
    vtkSmartPointer<vtkScanMesher> mesher;
    for (int run = 0; run < settings.Repeats; ++run)
    {
      mesher = slices.NewMesher(backend);
      timing.Samples.push_back(TimeUpdate(mesher.Get()));
    }
    std::printf(
      "%-5s %.0f (%.0f), %.1f times faster; the first run %.0f; %lld triangles\n      %s\n",
      mesher->GetLastBackend(), timing.Median(), timing.Spread(), peerTime / timing.Median(),
      timing.Samples[0], static_cast<long long>(mesher->GetNumberOfTriangles()),
      mesher->GetExecutionSummary());
    rows.push_back({ { "backend", mesher->GetLastBackend() }, { "ms", timing.Median() },
      { "samples_ms", timing.Samples } });
  }
  return rows;
}

nlohmann::ordered_json RunScalingBenchmark(
  const std::filesystem::path& /*data*/, const BenchmarkSettings& settings)
{
  constexpr int Limit = 1024;
  std::printf("\nSlices, median 3, surface, STL, with a MemoryLimit of %d MiB\n", Limit);
  nlohmann::ordered_json rows;
  for (const Size& size : { Core, Size{ 2000, 2000, 585 }, Size{ 2048, 2048, 1463 } })
  {
    const Slices slices(size);
    for (const int backend : settings.Backends)
    {
      if (size == Core)
      {
        TimeUpdate(slices.NewMesher(backend).Get()); // Starts the context and the threads.
      }
      const auto mesher = slices.NewMesher(backend);
      mesher->SetMemoryLimit(Limit);
      double time = 0;
      const double rise = PeakRise([&] { time = Milliseconds([&] { mesher->Update(); }); });
      TimeUpdate(mesher.Get()); // Only reports an error.
      const double perVoxel = 1e6 * time / size[0] / size[1] / size[2];
      std::printf("%d x %d x %d: %.0f, %.2f ns a voxel, %.0f MiB above idle\n      %s\n", size[0],
        size[1], size[2], time, perVoxel, rise, mesher->GetExecutionSummary());
      rows.push_back({ { "backend", mesher->GetLastBackend() }, { "size", size }, { "ms", time },
        { "triangles", mesher->GetNumberOfTriangles() }, { "mebibytes_above_idle", rise } });
    }
  }
  return rows;
}
