#include "GrabCutBenchmark.h"

#include "CutInstance.h"
#include "SegmentationCases.h"

#include "Core/CpuExecutor.h"
#include "Segmentation/MaskPasses.h"
#include "Segmentation/Stages.h"

#include <vtkDataArray.h>
#include <vtkPointData.h>

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

namespace
{

constexpr unsigned PeerLimitSeconds = 30;

/// Keeps the graph of the first cut that it is asked for, and then gives up.
class Recorder : public voxelcut::MaskPasses<voxelcut::CpuExecutor>
{
public:
  using MaskPasses::MaskPasses;

  void Reserve(const voxelcut::Index3& /*size*/, std::size_t /*spare*/) override {}

  std::vector<int> Look(const voxelcut::prior::Inputs& inputs, const voxelcut::Index3& axes,
    const voxelcut::Progress& progress) override
  {
    return voxelcut::prior::LookOnHost(inputs, axes, voxelcut::Threads(), progress);
  }

  void SetLinks(const voxelcut::Links& links, const voxelcut::Progress& /*progress*/) override
  {
    const voxelcut::CodedBox& box = links.box;
    this->Given = links;
    this->Instance = InstanceOf(box.size, this->Links, this->Terminals);
    for (int axis = 0; axis < 3; ++axis)
    {
      voxelcut::ForVoxels(voxelcut::AllOf(box.size),
        [&](const voxelcut::Index3& voxel)
        {
          this->Links->push_back(
            voxel[axis] + 1 < box.size[axis] ? links.From(box.At(voxel), axis) : 0);
        });
    }
  }

  std::int64_t Solve(
    const voxelcut::Terminals& terminals, const voxelcut::Progress& /*progress*/) override
  {
    voxelcut::ForVoxels(voxelcut::AllOf(this->Given.box.size),
      [&](const voxelcut::Index3& voxel)
      { this->Terminals->push_back(terminals.At(this->Given, nullptr, voxel)); });
    throw voxelcut::Aborted();
  }

  CutInstance Instance;

private:
  voxelcut::Links Given{};
  std::shared_ptr<std::vector<std::uint16_t>> Links =
    std::make_shared<std::vector<std::uint16_t>>();
  std::shared_ptr<std::vector<std::int32_t>> Terminals =
    std::make_shared<std::vector<std::int32_t>>();
};

CutInstance FirstCutOf(const SegmentationCase& scan)
{
  vtkDataArray* array = scan.Image->GetPointData()->GetScalars();
  std::vector<double> samples(array->GetNumberOfTuples());
  std::generate(samples.begin(), samples.end(),
    [&, i = vtkIdType{}]() mutable { return array->GetTuple1(i++); });
  voxelcut::GrabCutImage image;
  image.volume = { samples.data(), voxelcut::ScalarType::Float64 };
  scan.Image->GetDimensions(image.volume.size.data());
  scan.Image->GetSpacing(image.geometry.spacing.data());
  const Box box = scan.BoxWithMargin(0.1);
  voxelcut::GrabCutRequest request;
  request.box = { { box[0], box[2], box[4] }, { box[1], box[3], box[5] } };
  Recorder recorder(voxelcut::ExecutionOptions{});
  std::vector<voxelcut::Stage> stages;
  voxelcut::StageClock clock(stages);
  try
  {
    const voxelcut::Stages unfinished(
      image, request, *request.box, recorder, voxelcut::Threads(), clock, {});
  }
  catch (const voxelcut::Aborted&)
  {
    return recorder.Instance;
  }
  throw std::runtime_error("GrabCut made no cut on " + scan.Name + ".");
}

struct PeerResult
{
  double Seconds; ///< 0 if it was stopped.
  std::int64_t Value;
  std::int64_t Voxels;
};

/// In child processes, which can be stopped. A machine with cores to spare runs several at once.
std::vector<PeerResult> TimePeer(const std::vector<CutInstance>& instances)
{
  const std::size_t bytes = instances.size() * sizeof(PeerResult);
  auto* shared = static_cast<PeerResult*>(
    mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  const std::size_t atOnce = std::thread::hardware_concurrency() >= 16 ? 4 : 1;
  for (std::size_t i = 0; i < instances.size(); ++i)
  {
    if (fork() == 0)
    {
      double seconds = 0;
      const CutAnswer answer = instances[i].SolveWithLibmaxflow(&seconds, PeerLimitSeconds);
      shared[i] = { seconds, answer.value, answer.Voxels() };
      _exit(0);
    }
    for (int status = 0; ((i + 1) % atOnce == 0 || i + 1 == instances.size()) && wait(&status) > 0;)
    {
      if (status != 0 && !(WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM))
      {
        throw std::runtime_error("libmaxflow failed. It needs 5 GB of memory for the largest cut.");
      }
    }
  }
  std::vector<PeerResult> results(shared, shared + instances.size());
  munmap(shared, bytes);
  return results;
}

}

nlohmann::ordered_json RunCutBenchmark(
  const std::filesystem::path& data, const BenchmarkSettings& settings)
{
  std::vector<std::string> names(std::begin(ReferenceCuts), std::end(ReferenceCuts));
  std::vector<std::unique_ptr<ReferenceCut>> references;
  std::vector<CutInstance> instances;
  instances.reserve(names.size());
  for (const std::string& name : names)
  {
    instances.push_back(
      references.emplace_back(std::make_unique<ReferenceCut>(data, name))->Instance());
  }
  for (const SegmentationCase& scan : LoadSegmentationCases(data))
  {
    names.push_back(scan.Name);
    instances.push_back(FirstCutOf(scan));
  }
  const std::vector<PeerResult> peers = TimePeer(instances);

  std::printf(
    "\nMinimum cuts: ours with building the graph and all transfers, libmaxflow's solver alone\n");
  std::printf("%-15s %-5s %10s %9s %12s %9s\n", "", "", "ours", "spread", "libmaxflow", "ratio");
  nlohmann::ordered_json rows;
  for (std::size_t i = 0; i < instances.size(); ++i)
  {
    const bool stopped = peers[i].Seconds == 0;
    const double peer = 1e3 * (stopped ? PeerLimitSeconds : peers[i].Seconds);
    for (const int backend : settings.Backends)
    {
      Timing timing;
      for (int run = -1; run < settings.Repeats; ++run)
      {
        const auto start = std::chrono::steady_clock::now();
        const auto cut = voxelcut::GridCut::Create({ static_cast<voxelcut::Backend>(backend) });
        const CutAnswer answer = instances[i].Solve(*cut);
        timing.Samples.push_back(MillisecondsSince(start));
        if ((i < references.size() && !references[i]->Accepts(answer)) ||
          (!stopped && (answer.value != peers[i].Value || answer.Voxels() != peers[i].Voxels)))
        {
          throw std::runtime_error("The cut of " + names[i] + " is wrong.");
        }
      }
      timing.Samples.erase(timing.Samples.begin());
      const char* name = backend == vtkGPUGrabCut::BACKEND_CUDA ? "CUDA" : "CPU";
      const char bound = stopped ? '>' : ' ';
      std::printf("%-15s %-5s %10.2f %9.2f %c%11.2f %c%7.1fx\n", names[i].c_str(), name,
        timing.Median(), timing.Spread(), bound, peer, bound, peer / timing.Median());
      rows.push_back({ { "name", names[i] }, { "backend", name }, { "median_ms", timing.Median() },
        { "spread_ms", timing.Spread() }, { "libmaxflow_ms", peer },
        { "libmaxflow_stopped", stopped }, { "ratio", peer / timing.Median() } });
    }
  }
  return rows;
}
