// What the tests may assume of the machine.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <string>

inline bool IsEnabled(const char* variable)
{
  const char* value = std::getenv(variable);
  return value != nullptr && std::string(value) == "1";
}

/// For a fixture's SetUp. `problem` says why there is no GPU, or is empty.
inline void NeedGpu(const std::string& problem)
{
  if (!problem.empty())
  {
    ASSERT_FALSE(IsEnabled("VOXELCUT_REQUIRE_CUDA")) << problem;
    GTEST_SKIP() << problem;
  }
}

inline std::filesystem::path DataFolder()
{
  const char* folder = std::getenv("VOXELCUT_DATA");
  return folder != nullptr ? folder : VOXELCUT_DEFAULT_DATA;
}

/// A folder of its own, removed afterwards.
class TemporaryFolder
{
public:
  TemporaryFolder()
  {
    std::string name = (std::filesystem::temp_directory_path() / "voxelcut-XXXXXX").string();
    path_ = mkdtemp(name.data());
  }
  ~TemporaryFolder()
  {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  std::string operator/(const std::string& name) const { return (path_ / name).string(); }

private:
  std::filesystem::path path_;
};

inline testing::AssertionResult Contains(const std::string& text, const std::string& part)
{
  return text.find(part) != std::string::npos
    ? testing::AssertionSuccess()
    : testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
}
