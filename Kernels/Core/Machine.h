// How much of this machine the process may use. Slurm and Docker set limits through a cgroup, and
// the system kills a process that takes more memory than that.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
#include <string>

namespace voxelcut
{

struct CgroupLimits
{
  std::size_t memoryBytes = SIZE_MAX;
  int cores = INT_MAX; ///< The quota of CPU time, rounded up.
};

/// The tightest limits of the process's cgroup and those above it, in version 1 or 2. `root` stands
/// in for the root of the file system.
CgroupLimits ReadCgroupLimits(const std::string& root);

/// This process's, read once.
const CgroupLimits& OwnCgroupLimits();

/// The least of the machine's memory, the cgroup's limit and that of `ulimit -v`.
std::size_t UsableMemoryBytes();

/// What the cgroup's limit leaves, beside what the process holds now. At most UsableMemoryBytes.
std::size_t SpareMemoryBytes();

}
