#include "Formats/Files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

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

}
