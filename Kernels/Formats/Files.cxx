#include "Formats/Files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <utility>

namespace voxelcut
{
namespace
{

std::string SystemReason()
{
  return std::generic_category().message(errno);
}

}

InputFile::InputFile(const std::string& path)
  : path_(path)
{
  struct stat status = {};
  // Opening a pipe would wait for its writer.
  if (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode))
  {
    throw FileError(Message("\"", path, "\" is not a file. Check the path."));
  }
  descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0)
  {
    throw FileError(Message("Cannot open \"", path, "\": ", SystemReason(), ". Check the path."));
  }
  size_ = static_cast<std::uint64_t>(status.st_size);
}

InputFile::~InputFile()
{
  close(descriptor_);
}

std::size_t InputFile::Read(std::uint64_t offset, void* target, std::size_t bytes) const
{
  std::size_t done = 0;
  while (done < bytes && offset < size_)
  {
    const ssize_t count = pread(descriptor_, static_cast<char*>(target) + done, bytes - done,
      static_cast<off_t>(offset + done));
    if (count == 0)
    {
      break;
    }
    if (count < 0 && errno != EINTR)
    {
      throw FileError(
        Message("Cannot read \"", path_, "\": ", SystemReason(), ". Check its disk."));
    }
    done += count < 0 ? 0 : static_cast<std::size_t>(count);
  }
  return done;
}

std::ifstream OpenForReading(const std::string& path)
{
  const InputFile check(path);
  return std::ifstream(path, std::ios::binary);
}

OutputFile::OutputFile(const std::string& path)
  : path_(path)
{
  namespace fs = std::filesystem;
  std::error_code error;
  // Through a link, not over it.
  const fs::path target = fs::weakly_canonical(path, error);
  if (error)
  {
    Fail(error.message());
  }
  if (fs::exists(target, error) && !fs::is_regular_file(target, error))
  {
    throw FileError(Message("\"", path, "\" exists, and is not a file. Give another name."));
  }
  target_ = target.string();
  static std::atomic<unsigned> serial = 0;
  do
  {
    temporary_ = (target.parent_path() / Message(".voxelcut-", getpid(), "-", serial++)).string();
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (descriptor_ < 0 && errno == EEXIST);
  if (descriptor_ < 0)
  {
    Fail(SystemReason());
  }
}

OutputFile::~OutputFile()
{
  if (descriptor_ >= 0)
  {
    close(descriptor_);
  }
  unlink(temporary_.c_str());
}

void OutputFile::Write(std::uint64_t offset, const void* data, std::size_t bytes) const
{
  for (std::size_t done = 0; done < bytes;)
  {
    const ssize_t count = pwrite(descriptor_, static_cast<const char*>(data) + done, bytes - done,
      static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR)
    {
      Fail(SystemReason());
    }
    done += count < 0 ? 0 : static_cast<std::size_t>(count);
  }
}

void OutputFile::Commit()
{
  if (close(std::exchange(descriptor_, -1)) != 0 ||
    rename(temporary_.c_str(), target_.c_str()) != 0)
  {
    Fail(SystemReason());
  }
}

void OutputFile::Fail(const std::string& reason) const
{
  throw FileError(Message(
    "Cannot write \"", path_, "\": ", reason, ". Check the folder's permissions and free space."));
}

}
