#include "Core/Slabs.h"

#include "Core/JobScope.h"

#include <atomic>

namespace voxelcut
{

std::vector<Slab> EvenSlabs(const Slab& whole, std::size_t thickness)
{
  const std::int64_t layers = whole.end - whole.begin;
  const auto most = static_cast<std::int64_t>(std::clamp<std::size_t>(thickness, 1, INT32_MAX));
  const std::int64_t count = (layers + most - 1) / most;
  const auto cut = [&](std::int64_t i)
  { return whole.begin + static_cast<int>(layers * i / count); };
  std::vector<Slab> slabs;
  slabs.reserve(count);
  for (std::int64_t i = 0; i < count; ++i)
  {
    slabs.push_back({ cut(i), cut(i + 1) });
  }
  return slabs;
}

std::vector<ExecutionOptions> WorkerOptions(const ExecutionOptions& options, int perDevice)
{
  const std::vector<int> devices = options.Devices();
  std::vector<ExecutionOptions> workers;
  for (std::size_t i = 0; i < devices.size() * perDevice; ++i)
  {
    ExecutionOptions& worker = workers.emplace_back(options);
    worker.device = devices[i % devices.size()];
    worker.otherDevices.clear();
    const auto sharers = perDevice * std::count(devices.begin(), devices.end(), worker.device);
    worker.memoryLimit = (options.memoryLimit + sharers - 1) / sharers;
  }
  return workers;
}

void ForSlabs(std::size_t workers, const std::vector<Slab>& slabs,
  const std::function<void(std::size_t worker, const Slab&)>& work, const Progress& progress)
{
  std::size_t layers = 0;
  for (const Slab& slab : slabs)
  {
    layers += slab.end - slab.begin;
  }
  std::atomic<std::size_t> next = workers;
  std::atomic<std::size_t> done = 0;
  std::atomic<bool> failed = false;
  const auto finish = [&](std::size_t worker, const Slab& whole)
  {
    for (int begin = whole.begin, thickness = whole.end - begin; begin < whole.end && !failed;)
    {
      const Slab slab = { begin, std::min(whole.end, begin + thickness) };
      try
      {
        work(worker, slab);
      }
      catch (const OutOfMemory&)
      {
        if (slab.end - slab.begin == 1)
        {
          throw;
        }
        thickness = (slab.end - slab.begin + 1) / 2;
        continue;
      }
      begin = slab.end;
      done += slab.end - slab.begin;
      if (worker == 0) // It runs on the caller's thread.
      {
        progress.Report(done, layers);
      }
    }
  };
  const auto run = [&](std::size_t worker)
  {
    try
    {
      for (std::size_t i = worker; i < slabs.size(); i = next++)
      {
        finish(worker, slabs[i]);
      }
    }
    catch (...)
    {
      failed = true;
      throw;
    }
  };
  // Their destructors wait, also when an exception passes.
  std::vector<std::future<void>> others;
  for (std::size_t worker = 1; worker < std::min(workers, slabs.size()); ++worker)
  {
    others.push_back(JobScope::Start([&run, worker] { run(worker); }));
  }
  run(0);
  for (std::future<void>& other : others)
  {
    JobScope::Await(other);
  }
}

}
