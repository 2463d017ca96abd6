// Chooses the back end for an algorithm, and keeps that back end's state between calls.
#pragma once

#include "Core/BackendChoice.h"
#include "Core/Devices.h"
#include "Core/Errors.h"
#include "Core/Execution.h"

#include <functional>
#include <memory>
#include <utility>

namespace voxelcut
{

/// An Engine offers `MemoryPeaks Peaks() const`.
template <class Engine>
class Engines
{
public:
  /// Gets options whose back end is Cuda or Cpu.
  using Factory = std::unique_ptr<Engine> (*)(const ExecutionOptions&);

  explicit Engines(Factory make)
    : make_(make)
  {
  }

  /// Other options than before drop what was kept.
  void SetOptions(const ExecutionOptions& options)
  {
    if (!(options == options_))
    {
      options_ = options;
      cuda_.reset();
      cpu_.reset();
    }
  }

  const ExecutionOptions& Options() const { return options_; }

  /// Whether the GPU holds what the last call left.
  bool IsOnGpu() const { return cuda_ != nullptr; }

  /// Runs `work` on the GPU, and again on the CPU if that fails and the options allow it. Automatic
  /// goes straight to the CPU if the forecast favours that.
  void Run(ExecutionReport& report, const Forecast& forecast,
    const std::function<void(Engine&, StageClock&)>& work)
  {
    const auto runOn = [&](Backend backend, std::unique_ptr<Engine>& engine)
    {
      report.stages.clear();
      StageClock clock(report.stages);
      if (!engine)
      {
        ExecutionOptions chosen = options_;
        chosen.backend = backend;
        if (const int turn = std::exchange(chosen.turn, 0); backend == Backend::Cuda && turn != 0)
        {
          chosen.device = (chosen.device + turn) % static_cast<int>(GetCudaStatus().devices.size());
        }
        engine = make_(chosen);
      }
      work(*engine, clock);
      report.backend = backend;
      report.memory = engine->Peaks();
    };
    const auto mayFallBack = [&](const Error& error)
    {
      cuda_.reset();
      report.fallbackReason = options_.backend == Backend::Automatic ? error.Why() : Note();
      return options_.backend == Backend::Automatic;
    };
    const auto runOnGpu = [&]
    {
      try
      {
        runOn(Backend::Cuda, cuda_);
      }
      catch (const DeviceWasReset&)
      {
        cuda_.reset();
        runOn(Backend::Cuda, cuda_);
      }
    };

    if (ShouldTryGpu(options_, forecast))
    {
      try
      {
        RequireDevice(options_.device);
        runOnGpu();
        cpu_.reset();
        return;
      }
      catch (const DeviceError& error)
      {
        if (!mayFallBack(error))
        {
          throw DeviceError(
            error.Why().After("The CUDA back end cannot run.").Or({ "", Setting::Backend }));
        }
      }
      catch (const OutOfMemory& error)
      {
        if (!mayFallBack(error))
        {
          throw OutOfMemory(error.Why().Or({ "", Setting::Backend }));
        }
      }
    }
    cuda_.reset();
    runOn(Backend::Cpu, cpu_);
  }

private:
  Factory make_;
  ExecutionOptions options_;
  std::unique_ptr<Engine> cuda_;
  std::unique_ptr<Engine> cpu_;
};

}
