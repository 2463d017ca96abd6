// Chooses the back end for an algorithm, and keeps that back end's state between calls.
#pragma once

#include "Core/BackendChoice.h"
#include "Core/Devices.h"
#include "Core/Errors.h"
#include "Core/Execution.h"

#include <functional>
#include <memory>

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
        engine = make_(chosen);
      }
      work(*engine, clock);
      report.backend = backend;
      report.memory = engine->Peaks();
    };
    const auto mayFallBack = [&](const Error& error)
    {
      cuda_.reset();
      report.fallbackReason = options_.backend == Backend::Automatic ? error.what() : "";
      return options_.backend == Backend::Automatic;
    };
    const char* const alternative = " Or set Backend to CPU or Automatic.";

    if (ShouldTryGpu(options_, forecast))
    {
      try
      {
        RequireDevice(options_.device);
        runOn(Backend::Cuda, cuda_);
        cpu_.reset();
        return;
      }
      catch (const DeviceError& error)
      {
        if (!mayFallBack(error))
        {
          throw DeviceError(Message("The CUDA back end cannot run. ", error.what(), alternative));
        }
      }
      catch (const OutOfMemory& error)
      {
        if (!mayFallBack(error))
        {
          throw OutOfMemory(Message(error.what(), alternative));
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
