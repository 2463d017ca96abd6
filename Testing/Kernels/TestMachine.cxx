#include "Core/Machine.h"
#include "Environment.h"

#include <fstream>
#include <map>

namespace voxelcut
{
namespace
{

CgroupLimits LimitsOf(const std::map<std::string, std::string>& files)
{
  const TemporaryFolder root;
  for (const auto& [name, text] : files)
  {
    std::filesystem::create_directories(std::filesystem::path(root / name).parent_path());
    std::ofstream(root / name) << text << '\n';
  }
  return ReadCgroupLimits(root / "");
}

TEST(Cgroups, TheTightestGroupAboveCounts)
{
  const CgroupLimits limits = LimitsOf({ { "proc/self/cgroup", "0::/slurm/job/step" },
    { "sys/fs/cgroup/slurm/memory.max", "8000000000" },
    { "sys/fs/cgroup/slurm/job/memory.max", "3000000000" },
    { "sys/fs/cgroup/slurm/job/cpu.max", "250000 100000" },
    { "sys/fs/cgroup/slurm/job/step/memory.max", "max" },
    { "sys/fs/cgroup/slurm/job/step/cpu.max", "max 100000" },
    { "sys/fs/cgroup/slurm/other/memory.max", "1000" } });
  EXPECT_EQ(limits.memoryBytes, 3000000000U);
  EXPECT_EQ(limits.cores, 3);
}

TEST(Cgroups, AContainerOfVersionOneSeesItsGroupAtTheTop)
{
  const CgroupLimits limits =
    LimitsOf({ { "proc/self/cgroup", "5:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc" },
      { "sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912" },
      { "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000" },
      { "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000" } });
  EXPECT_EQ(limits.memoryBytes, 536870912U);
  EXPECT_EQ(limits.cores, 1);
}

TEST(Cgroups, NoQuotaIsNoLimit)
{
  for (const CgroupLimits& limits :
    { LimitsOf({}),
      LimitsOf({ { "proc/self/cgroup", "3:cpu:/" }, { "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1" },
        { "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000" } }) })
  {
    EXPECT_EQ(limits.memoryBytes, SIZE_MAX);
    EXPECT_EQ(limits.cores, INT_MAX);
  }
}

}
}
