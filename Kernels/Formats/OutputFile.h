// The one way in which VoxelCut writes a file. The new content has no name until it is complete and
// on the disk, so neither a failure nor a signal harms the old file or leaves a part behind.
//
// In all else it acts as a shell's `>` does: it writes through links and into pipes and devices,
// keeps a file's mode and owner, and refuses a file that is read-only. Where no new file could take
// the old one's place, as with hard links, the complete content is copied over it.
#pragma once

#include "Core/Errors.h"

#include <cstdint>
#include <filesystem>
#include <utility>

namespace voxelcut
{

/// Owns a file descriptor, or holds -1.
class Descriptor
{
public:
  explicit Descriptor(int number = -1)
    : number_(number)
  {
  }
  ~Descriptor();
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  Descriptor& operator=(Descriptor&& other) noexcept
  {
    std::swap(number_, other.number_);
    return *this;
  }

  int Get() const { return number_; }
  bool IsOpen() const { return number_ >= 0; }

private:
  int number_;
};

/// Throws FileError. Without Commit, nothing changes.
class OutputFile
{
public:
  explicit OutputFile(const std::string& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// Opens the new content, in this process.
  std::string TemporaryPath() const;

  /// Several threads may call it at once.
  void Write(std::uint64_t offset, const void* data, std::size_t bytes) const;
  void Commit();

  [[noreturn]] void Fail(const std::string& reason) const;

private:
  void Check(bool succeeded) const;
  bool OpenTemporary(const std::filesystem::path& folder, unsigned mode);
  bool MakeLikeExisting() const;
  void Rename();
  void CopyIntoPlace();

  std::string path_;
  std::filesystem::path target_; // Where the links lead.
  Descriptor existing_;          // The old file, if that is a regular one.
  bool inPlace_ = false;         // A new file cannot take the old one's place.
  Descriptor temporary_;
  std::filesystem::path hiddenName_; // Empty while the new content has no name.
};

}
