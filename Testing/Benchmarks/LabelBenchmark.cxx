#include "LabelBenchmark.h"

#include "Volumes.h"
#include "vtkGPULabelSurfaces.h"

#include <vtkPointData.h>
#include <vtkPolyData.h>

#if __has_include(<vtkSurfaceNets3D.h>)
#include <vtkSurfaceNets3D.h>
#endif

#include <set>

namespace
{

/// By its nearest neighbours.
vtkSmartPointer<vtkImageData> Enlarged(vtkImageData* image, double factor)
{
  const int* from = image->GetDimensions();
  const auto grown = [=](int axis) { return static_cast<int>(from[axis] * std::cbrt(factor)); };
  const int size[3] = { grown(0), grown(1), grown(2) };
  auto large = vtkSmartPointer<vtkImageData>::New();
  large->SetDimensions(size);
  large->SetSpacing(image->GetSpacing());
  large->AllocateScalars(image->GetScalarType(), 1);
  vtkDataArray* samples = large->GetPointData()->GetScalars();
  for (vtkIdType i = 0; i < samples->GetNumberOfTuples(); ++i)
  {
    const auto source = [&](vtkIdType index, int axis)
    { return index % size[axis] * from[axis] / size[axis]; };
    const vtkIdType row = source(i / size[0] / size[1], 2) * from[1] + source(i / size[0], 1);
    samples->SetTuple(i, row * from[0] + source(i, 0), image->GetPointData()->GetScalars());
  }
  return large;
}

Timing Measure(vtkPolyDataAlgorithm* filter, vtkImageData* image, int repeats)
{
  filter->SetInputData(image);
  Timing timing;
  for (int run = -1; run < repeats; ++run)
  {
    image->Modified();
    const auto start = std::chrono::steady_clock::now();
    filter->Update();
    // The first run starts the context, the threads and the pools.
    timing.Samples.insert(timing.Samples.end(), run >= 0 ? 1 : 0, MillisecondsSince(start));
  }
  return timing;
}

/// Null in a VTK without it.
vtkSmartPointer<vtkPolyDataAlgorithm> SurfaceNetsFor([[maybe_unused]] vtkImageData* image)
{
#if __has_include(<vtkSurfaceNets3D.h>)
  std::set<double> labels;
  vtkDataArray* samples = image->GetPointData()->GetScalars();
  for (vtkIdType i = 0; i < samples->GetNumberOfTuples(); ++i)
  {
    labels.insert(samples->GetComponent(i, 0));
  }
  labels.erase(0);
  auto nets = vtkSmartPointer<vtkSurfaceNets3D>::New();
  nets->DataCachingOff();
  int number = 0;
  for (const double label : labels)
  {
    nets->SetLabel(number++, label);
  }
  return nets;
#else
  return nullptr;
#endif
}

}

nlohmann::ordered_json RunLabelBenchmark(
  const std::filesystem::path& data, const BenchmarkSettings& settings)
{
  nlohmann::ordered_json rows;
  for (const std::string name : { "spl_knee", "synthseg_01", "totalseg_ct", "spl_knee x10" })
  {
    auto image = ReadScan(data / "training" / name.substr(0, name.find(' ')) / "labels.nii.gz");
    image = name.find(' ') != std::string::npos ? Enlarged(image, 10) : image;
    const auto report = [&](const std::string& filterName, vtkPolyDataAlgorithm* filter,
                          const Timing& timing, const char* stages)
    {
      const vtkIdType triangles = filter->GetOutput()->GetNumberOfCells();
      std::printf("%-13s %-13s %8.2f (%.2f) ms %9lld triangles  %s\n", name.c_str(),
        filterName.c_str(), timing.Median(), timing.Spread(), static_cast<long long>(triangles),
        stages);
      rows.push_back({ { "map", name }, { "filter", filterName }, { "ms", timing.Samples },
        { "triangles", triangles } });
    };
    if (const auto nets = SurfaceNetsFor(image))
    {
      report("surface nets", nets, Measure(nets, image, settings.Repeats), "");
    }
    for (const int backend : settings.Backends)
    {
      vtkNew<vtkGPULabelSurfaces> filter;
      filter->SetBackend(backend);
      filter->SetComputeNormals(settings.Normals);
      const Timing timing = Measure(filter, image, settings.Repeats);
      if (*filter->GetLastError())
      {
        throw std::runtime_error(filter->GetLastError());
      }
      report(filter->GetLastBackend(), filter, timing, filter->GetExecutionSummary());
    }
  }
  return rows;
}
