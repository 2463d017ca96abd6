#include "AutomaticBenchmark.h"
#include "GrabCutBenchmark.h"
#include "ImproveBenchmark.h"
#include "LabelBenchmark.h"
#include "Report.h"
#include "ScanBenchmark.h"
#include "Volumes.h"

#include "vtkGPUMarchingCubes.h"
#include "vtkVoxelCutRuntime.h"

#include <vtkSMP.h>
#include <vtkSMPTools.h>

#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <map>
#include <sstream>

namespace
{

const char* const Usage = R"(Usage: voxelcut_bench [OPTION...] [VOLUME...]

Times vtkGPUMarchingCubes beside vtkFlyingEdges3D.

A VOLUME is one of
  core              the Concrete Phantom at 1024 x 1024 x 585
  phantom:N         the Concrete Phantom at N x N x N
  engine, bonsai, fuel, hydrogenAtom, lobster, marschnerlobb, neghip, nucleon
                    NAME.nrrd in $VOXELCUT_DATA/volumes (default ../shared/data)
  FILE:ISOVALUE     a scan
The default is engine and bonsai where they are found, and core.

In place of a VOLUME, these use the data in $VOXELCUT_DATA:
  cuts              minimum cuts beside libmaxflow, which is stopped after 30 s
  grabcut           a whole GrabCut on engine, and one more seed
  labels            label surfaces beside vtkSurfaceNets3D
  quality           GrabCut's Dice on the sample scans
And these make their own, the last two as slices in the temporary folder:
  workloads         floats, a gyroid, noise, 32^3, ten isovalues and a time series
  sizes             the Concrete Phantom from 16^3 to 768^3
  one-off           the only update of a new process
  large-box         a whole GrabCut in a box of 512^3
  median            the median on core, beside vtkImageMedian3D
  scan              from slices to an STL file, beside the same steps in VTK
  scaling           the same on up to ten times core, which needs 20 GB of disk

  --backends LIST    CUDA,CPU (default: those present)
  --structures LIST  Automatic,None,BrickList,KdTree,IntervalTree,Quadtree,Octree (default: all)
  --repeats N        first updates to time (default 5)
  --no-normals       leave normals out, for the peer too
  --improve          time each VOLUME with and without ImproveTriangles instead
  --json FILE        where the results go (default voxelcut_bench.json)
)";

template <class Number>
Number Parse(const std::string& text)
{
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size())
  {
    throw std::runtime_error("\"" + text + "\" is not the number that was expected. See --help.");
  }
  return number;
}

/// The positions in `names` of the items of a comma-separated list.
std::vector<int> ParseChoices(const std::string& list, const std::vector<std::string>& names)
{
  std::vector<int> chosen;
  std::istringstream items(list);
  for (std::string item; std::getline(items, item, ',');)
  {
    const auto found = std::find(names.begin(), names.end(), item);
    if (found == names.end())
    {
      throw std::runtime_error("\"" + item + "\" is not one of the choices. See --help.");
    }
    chosen.push_back(static_cast<int>(found - names.begin()));
  }
  return chosen;
}

std::string DataFolder()
{
  const char* folder = std::getenv("VOXELCUT_DATA");
  return folder ? folder : "../shared/data";
}

std::string SamplePath(const std::string& name)
{
  return DataFolder() + "/volumes/" + name + ".nrrd";
}

Workload Load(const std::string& name)
{
  const std::size_t colon = name.rfind(':');
  const std::string head = name.substr(0, colon);
  const std::string tail = colon == std::string::npos ? "" : name.substr(colon + 1);
  if (name == "core" || head == "phantom")
  {
    const int side = name == "core" ? 1024 : Parse<int>(tail);
    return { name, Phantom(side, side, name == "core" ? 585 : side), PhantomIsovalue };
  }
  const std::map<std::string, double> isovalues = { { "engine", 155 }, { "bonsai", 50 },
    { "fuel", 10 }, { "hydrogenAtom", 20 }, { "lobster", 40 }, { "marschnerlobb", 127 },
    { "neghip", 60 }, { "nucleon", 100 } };
  const bool isSample = isovalues.count(name) != 0;
  if (!isSample && tail.empty())
  {
    throw std::runtime_error("\"" + name + "\" is no known volume. Give a file as FILE:ISOVALUE.");
  }
  return { name, ReadScan(isSample ? SamplePath(name) : head),
    isSample ? isovalues.at(name) : Parse<double>(tail) };
}

struct Arguments
{
  BenchmarkSettings Settings;
  std::vector<std::string> Volumes;
  bool Improve = false;
  std::string JsonPath = "voxelcut_bench.json";
};

Arguments ParseArguments(const std::vector<std::string>& words)
{
  const std::vector<std::string> backends = { "Automatic", "CUDA", "CPU" };
  Arguments arguments;
  BenchmarkSettings& settings = arguments.Settings;
  settings.Backends =
    ParseChoices(vtkVoxelCutRuntime::GetNumberOfDevices() > 0 ? "CUDA,CPU" : "CPU", backends);
  std::vector<std::string> structures;
  vtkNew<vtkGPUMarchingCubes> filter;
  for (int structure = 0; structure <= vtkGPUMarchingCubes::STRUCTURE_OCTREE; ++structure)
  {
    filter->SetAccelerationStructure(structure);
    structures.emplace_back(filter->GetAccelerationStructureAsString());
    settings.Structures.push_back(structure);
  }

  for (auto word = words.begin(); word != words.end(); ++word)
  {
    const bool hasValue = word + 1 != words.end();
    if (*word == "--backends" && hasValue)
    {
      settings.Backends = ParseChoices(*++word, backends);
    }
    else if (*word == "--structures" && hasValue)
    {
      settings.Structures = ParseChoices(*++word, structures);
    }
    else if (*word == "--repeats" && hasValue)
    {
      settings.Repeats = std::max(1, Parse<int>(*++word));
    }
    else if (*word == "--json" && hasValue)
    {
      arguments.JsonPath = *++word;
    }
    else if (*word == "--improve")
    {
      arguments.Improve = true;
    }
    else if (*word == "--no-normals")
    {
      settings.Normals = false;
    }
    else if (word->rfind("--", 0) == 0)
    {
      throw std::runtime_error(*word + " is no option, or lacks its value. See --help.");
    }
    else
    {
      arguments.Volumes.push_back(*word);
    }
  }
  if (arguments.Volumes.empty())
  {
    for (const std::string name : { "engine", "bonsai", "core" })
    {
      if (name == "core" || std::filesystem::exists(SamplePath(name)))
      {
        arguments.Volumes.push_back(name);
      }
    }
  }
  return arguments;
}

/// Gives flying edges every core, through the best threading that this VTK has.
void UseAllCores()
{
  vtkSMPTools::SetBackend(VTK_SMP_ENABLE_TBB ? "TBB" : "STDThread");
}

}

int main(int argc, char** argv)
try
{
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (std::count(words.begin(), words.end(), "--help") +
    std::count(words.begin(), words.end(), "-h"))
  {
    std::cout << Usage;
    return 0;
  }
  UseAllCores();
  if (words.size() == 3 && words[0] == "--one-off")
  {
    std::cout << TimeOneOff(Parse<int>(words[1]), Parse<int>(words[2]));
    return 0;
  }
  const Arguments arguments = ParseArguments(words);
  PrintMachine(arguments.Settings);
  const std::map<std::string, decltype(&RunCutBenchmark)> suites = { { "cuts", RunCutBenchmark },
    { "grabcut", RunGrabCutBenchmark }, { "quality", RunQualityReport },
    { "labels", RunLabelBenchmark }, { "median", RunMedianBenchmark }, { "scan", RunScanBenchmark },
    { "scaling", RunScalingBenchmark }, { "workloads", RunWorkloadBenchmark },
    { "sizes", RunSizeBenchmark }, { "one-off", RunOneOffBenchmark },
    { "large-box", RunLargeBoxBenchmark } };
  auto others = nlohmann::ordered_json::object();
  std::vector<WorkloadResult> results;
  for (const std::string& name : arguments.Volumes)
  {
    if (suites.count(name) != 0)
    {
      others[name] = suites.at(name)(DataFolder(), arguments.Settings);
    }
    else if (arguments.Improve)
    {
      others["improve"][name] = RunImproveBenchmark(Load(name), arguments.Settings);
    }
    else
    {
      results.push_back(RunIsosurfaceBenchmark(Load(name), arguments.Settings));
      PrintTable(results.back());
    }
    WriteJson(arguments.JsonPath, arguments.Settings, results, others);
  }
  return 0;
}
catch (const std::exception& error)
{
  std::cerr << "voxelcut_bench: " << error.what() << "\n";
  return 1;
}
