// Counts this program's allocations on the host and the device, and makes them fail.
#pragma once

#include <cstddef>
#include <memory>

namespace allocations
{

struct Live
{
  std::size_t objects = 0; ///< From operator new.
  std::size_t hostBytes = 0;
  std::size_t deviceBytes = 0;
};

Live Now();

/// Forgets which allocations have failed. Each call of operator new in the source is to fail this
/// many times at the most.
void StartSeries(std::size_t failuresPerCall);

/// Fails the next allocation that has not had its turn in this series.
void Arm();

/// Returns whether one failed.
bool Disarm();

/// Holds all of the device's memory but about `spare` bytes.
std::shared_ptr<void> FillDevice(std::size_t spare);

enum class Refusal
{
  None,
  NoRoom,
  BrokenDevice,
};

/// For all of the device's allocations from now on. Returns how many the last one has refused.
int RefuseOnDevice(Refusal refusal);

}
