// Files that several threads can read at once, and that fail with the system's reason.
#pragma once

#include "Core/Errors.h"

#include <cstdint>
#include <fstream>

namespace voxelcut
{

class InputFile
{
public:
  /// Throws FileError unless `path` is a file that can be read.
  explicit InputFile(const std::string& path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  std::uint64_t Size() const { return size_; }

  /// Returns fewer than `bytes` only at the end of the file.
  std::size_t Read(std::uint64_t offset, void* target, std::size_t bytes) const;

private:
  std::string path_;
  int descriptor_ = -1;
  std::uint64_t size_ = 0;
};

/// For reading by lines. Fails like InputFile.
std::ifstream OpenForReading(const std::string& path);

}
