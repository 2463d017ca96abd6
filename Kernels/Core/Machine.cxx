#include "Core/Machine.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace voxelcut
{
namespace
{

namespace fs = std::filesystem;

/// Number `index` of a file's numbers. It is 0 if the file is missing, or says "max".
std::int64_t NumberIn(const fs::path& path, int index = 0)
{
  std::ifstream file(path);
  file.imbue(std::locale::classic());
  std::int64_t number = 0;
  for (int i = 0; i <= index; ++i)
  {
    file >> number;
  }
  return file ? number : 0;
}

void Tighten(CgroupLimits& limits, const fs::path& group)
{
  for (const char* name : { "memory.max", "memory.high", "memory.limit_in_bytes" })
  {
    if (const std::int64_t bytes = NumberIn(group / name); bytes > 0)
    {
      limits.memoryBytes = std::min<std::size_t>(limits.memoryBytes, bytes);
    }
  }
  const std::int64_t quota = NumberIn(group / "cpu.max") + NumberIn(group / "cpu.cfs_quota_us");
  const std::int64_t period =
    NumberIn(group / "cpu.max", 1) + NumberIn(group / "cpu.cfs_period_us");
  if (quota > 0 && period > 0)
  {
    limits.cores = static_cast<int>(std::min<std::int64_t>(limits.cores, (quota - 1) / period + 1));
  }
}

std::size_t BytesOfPages(std::int64_t pages)
{
  return static_cast<std::size_t>(pages) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

}

CgroupLimits ReadCgroupLimits(const std::string& root)
{
  CgroupLimits limits;
  std::ifstream memberships(fs::path(root) / "proc/self/cgroup");
  std::string number;
  std::string controllers; // Empty in version 2.
  std::string path;
  while (std::getline(memberships, number, ':') && std::getline(memberships, controllers, ':') &&
    std::getline(memberships, path))
  {
    // A container sees its own group at the top, whatever path it is told.
    fs::path group = fs::path(root) / "sys/fs/cgroup" / controllers;
    Tighten(limits, group);
    for (const fs::path& name : fs::path(path).relative_path())
    {
      Tighten(limits, group /= name);
    }
  }
  return limits;
}

const CgroupLimits& OwnCgroupLimits()
{
  static const CgroupLimits limits = ReadCgroupLimits("/");
  return limits;
}

std::size_t UsableMemoryBytes()
{
  static const std::size_t physical = BytesOfPages(sysconf(_SC_PHYS_PAGES));
  rlimit addressSpace = { RLIM_INFINITY, RLIM_INFINITY };
  getrlimit(RLIMIT_AS, &addressSpace);
  return std::min<std::size_t>({ physical, OwnCgroupLimits().memoryBytes, addressSpace.rlim_cur });
}

std::size_t SpareMemoryBytes()
{
  const std::size_t usable = UsableMemoryBytes();
  if (usable < OwnCgroupLimits().memoryBytes)
  {
    return usable;
  }
  // Pages of files can be dropped, so they do not count.
  const std::size_t held = BytesOfPages(
    std::max<std::int64_t>(0, NumberIn("/proc/self/statm", 1) - NumberIn("/proc/self/statm", 2)));
  return usable - std::min(usable, held);
}

}
