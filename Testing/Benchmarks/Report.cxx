#include "Report.h"

#include "vtkVoxelCutRuntime.h"

#include <vtkSMPTools.h>
#include <vtkVersion.h>

#include <nlohmann/json.hpp>

#include <cmath>
#include <cstdio>
#include <filesystem>
#include <fstream>

namespace
{

using Json = nlohmann::ordered_json;

std::string CpuName()
{
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);)
  {
    if (line.rfind("model name", 0) == 0)
    {
      return line.substr(line.find(':') + 2);
    }
  }
  return "unknown";
}

double Voxels(const WorkloadResult& result)
{
  return static_cast<double>(result.Size[0]) * result.Size[1] * result.Size[2];
}

std::string Text(const Timing& timing)
{
  const double median = timing.Median();
  const int decimals = median >= 100 ? 0 : median >= 10 ? 1 : median >= 1 ? 2 : 3;
  char text[64];
  std::snprintf(text, sizeof(text), "%.*f (%.*f)", decimals, median, decimals, timing.Spread());
  return text;
}

Json ToJson(const Timing& timing)
{
  return { { "median_ms", timing.Median() }, { "spread_ms", timing.Spread() },
    { "samples_ms", timing.Samples } };
}

Json ToJson(const FilterResult& filter, const WorkloadResult& result)
{
  return { { "backend", filter.Backend }, { "structure", filter.Structure },
    { "index_build", ToJson(filter.IndexBuild) }, { "first_update_cold", ToJson(filter.FirstCold) },
    { "first_update_warm", ToJson(filter.FirstWarm) },
    { "isovalue_change", ToJson(filter.IsovalueChange) }, { "search", ToJson(filter.Search) },
    { "device_only", ToJson(filter.Compute) },
    { "ratio_first_update_cold", result.PeerFirst.Median() / filter.FirstCold.Median() },
    { "ratio_first_update_warm", result.PeerFirst.Median() / filter.FirstWarm.Median() },
    { "ratio_isovalue_change", result.PeerChange.Median() / filter.IsovalueChange.Median() },
    { "peak_volume_bytes", filter.VolumeBytes }, { "peak_scratch_bytes", filter.ScratchBytes },
    { "peak_output_bytes", filter.OutputBytes },
    { "scratch_bytes_per_voxel", filter.ScratchBytes / Voxels(result) } };
}

}

void PrintMachine(const BenchmarkSettings& settings)
{
  const std::string gpu = vtkVoxelCutRuntime::GetDeviceDescription(0);
  std::printf("VoxelCut %s, normals %s\nCPU:  %s\nGPU:  %s\n", vtkVoxelCutRuntime::GetVersion(),
    settings.Normals ? "on" : "off", CpuName().c_str(),
    gpu.empty() ? vtkVoxelCutRuntime::GetCUDAProblem() : gpu.c_str());
  std::printf("Peer: vtkFlyingEdges3D of VTK %s, %s x %d\n", vtkVersion::GetVTKVersion(),
    vtkSMPTools::GetBackend(), vtkSMPTools::GetEstimatedNumberOfThreads());
  std::printf("Times are in ms: the median, and in brackets the range of the middle half.\n");
}

void PrintTable(const WorkloadResult& result)
{
  std::printf("\n%s: %d x %d x %d, isovalue %g (changed from %g to %g), %lld triangles\n",
    result.Name.c_str(), result.Size[0], result.Size[1], result.Size[2], result.Isovalue,
    result.Sweep.front(), result.Sweep.back(), static_cast<long long>(result.Triangles));
  std::printf("%-17s %14s %14s %6s %14s %6s %14s %6s %14s %14s %9s %9s\n", "", "index build",
    "first, cold", "ratio", "first, warm", "ratio", "new isovalue", "ratio", "search",
    "device only", "peak MiB", "scratch");
  std::printf("%-17s %14s %14s %6s %14s %6s %14s\n", "flying edges", "",
    Text(result.PeerFirst).c_str(), "", Text(result.PeerFirst).c_str(), "",
    Text(result.PeerChange).c_str());
  for (const FilterResult& row : result.Filters)
  {
    const double first = result.PeerFirst.Median();
    std::printf("%-4s %-12s %14s %14s %5.1fx %14s %5.1fx %14s %5.1fx %14s %14s %9.1f %5.3f B/v\n",
      row.Backend.c_str(), row.Structure.c_str(), Text(row.IndexBuild).c_str(),
      Text(row.FirstCold).c_str(), first / row.FirstCold.Median(), Text(row.FirstWarm).c_str(),
      first / row.FirstWarm.Median(), Text(row.IsovalueChange).c_str(),
      result.PeerChange.Median() / row.IsovalueChange.Median(), Text(row.Search).c_str(),
      Text(row.Compute).c_str(), (row.VolumeBytes + row.ScratchBytes + row.OutputBytes) / 1048576,
      row.ScratchBytes / Voxels(result));
  }
  std::fflush(stdout);
}

void WriteJson(const std::string& path, const BenchmarkSettings& settings,
  const std::vector<WorkloadResult>& results, const nlohmann::ordered_json& others)
{
  Json report = { { "voxelcut", vtkVoxelCutRuntime::GetVersion() }, { "cpu", CpuName() },
    { "gpu", vtkVoxelCutRuntime::GetDeviceDescription(0) }, { "vtk", vtkVersion::GetVTKVersion() },
    { "smp_backend", vtkSMPTools::GetBackend() },
    { "threads", vtkSMPTools::GetEstimatedNumberOfThreads() }, { "normals", settings.Normals } };
  for (const WorkloadResult& result : results)
  {
    Json volume = { { "name", result.Name }, { "size", result.Size },
      { "isovalue", result.Isovalue }, { "isovalues", result.Sweep },
      { "triangles", result.Triangles },
      { "flying_edges",
        { { "first_update", ToJson(result.PeerFirst) },
          { "isovalue_change", ToJson(result.PeerChange) } } } };
    for (const FilterResult& filter : result.Filters)
    {
      volume["results"].push_back(ToJson(filter, result));
    }
    report["volumes"].push_back(volume);
  }

  report.update(others);

  const std::string partial = path + ".partial";
  std::ofstream file(partial);
  file << report.dump(1, ' ', false, Json::error_handler_t::replace) << "\n";
  file.close();
  if (!file)
  {
    throw std::runtime_error("Cannot write \"" + path + "\". Check its folder.");
  }
  std::filesystem::rename(partial, path);
}
