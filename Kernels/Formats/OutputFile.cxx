#include "Formats/OutputFile.h"

#include "Core/JobScope.h"
#include "Formats/Files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cstring>
#include <mutex>
#include <vector>

namespace voxelcut
{
namespace
{

namespace fs = std::filesystem;

constexpr std::size_t ChunkBytes = std::size_t{ 4 } << 20;
constexpr int PatienceMilliseconds = 20;

/// With the machine's name, because locks do not reach other machines on every file system.
std::string HiddenPrefix()
{
  utsname system{};
  uname(&system);
  return Message(".voxelcut-", system.nodename, "-");
}

fs::path NextHiddenName(const fs::path& folder)
{
  static std::atomic<unsigned> serial = 0;
  return folder / Message(HiddenPrefix(), getpid(), "-", serial++);
}

/// Some file systems have no unnamed files, so a process that is killed leaves a hidden one there.
/// Its writer holds a lock for as long as it lives.
void RemoveAbandoned(const fs::path& folder)
{
  static std::mutex mutex;
  static fs::path lastFolder;
  if (const std::lock_guard lock(mutex); std::exchange(lastFolder, folder) == folder)
  {
    return;
  }
  const std::string prefix = HiddenPrefix();
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
  {
    if (entry->path().filename().string().rfind(prefix, 0) == 0)
    {
      const Descriptor file(
        open(entry->path().c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
      if (file.IsOpen() && flock(file.Get(), LOCK_EX | LOCK_NB) == 0)
      {
        unlink(entry->path().c_str());
      }
    }
  }
}

/// The end of a chain of links, which need not exist.
fs::path Resolved(fs::path path)
{
  constexpr int MostLinks = 40;
  std::error_code error;
  for (int i = 0; i < MostLinks && fs::is_symlink(path, error); ++i)
  {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return fs::absolute(path, error);
}

/// Access lists are among them. Only root may set some others, such as security labels, which the
/// new file gets from its folder anyway.
bool CopyExtendedAttributes(int from, int to)
{
  constexpr std::size_t MostBytes = 65536;
  std::vector<char> names(MostBytes);
  std::vector<char> value(MostBytes);
  fremovexattr(to, "system.posix_acl_access"); // It may be inherited from the folder.
  const ssize_t end = flistxattr(from, names.data(), names.size());
  for (ssize_t at = 0; at < end; at += static_cast<ssize_t>(std::strlen(&names[at])) + 1)
  {
    const ssize_t size = fgetxattr(from, &names[at], value.data(), value.size());
    if ((size < 0 || fsetxattr(to, &names[at], value.data(), size, 0) != 0) &&
      std::string_view(&names[at]).rfind("system.", 0) == 0)
    {
      return false;
    }
  }
  return true;
}

/// Some file systems have nothing to sync.
bool Sync(int descriptor)
{
  return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

}

Descriptor::~Descriptor()
{
  if (IsOpen())
  {
    close(number_);
  }
}

OutputFile::OutputFile(const std::string& path)
  : path_(path)
  , target_(Resolved(path))
{
  struct stat status = {};
  const bool exists = stat(path.c_str(), &status) == 0;
  Check(exists || errno == ENOENT);
  if (exists && S_ISDIR(status.st_mode))
  {
    throw FileError(Message("\"", path, "\" is a folder. Give the name of a file."));
  }
  if (exists && S_ISREG(status.st_mode))
  {
    existing_ = Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    Check(existing_.IsOpen());
  }
  Check(!exists || faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0);
  inPlace_ = exists && (!S_ISREG(status.st_mode) || status.st_nlink != 1);
  const unsigned mode = exists ? 0600 : 0666;
  if ((!exists || existing_.IsOpen()) && OpenTemporary(target_.parent_path(), mode))
  {
    return;
  }
  // A file can be writable in a folder that is not.
  Check(exists && (!existing_.IsOpen() || errno == EACCES || errno == EPERM || errno == EROFS));
  inPlace_ = true;
  std::error_code ignored;
  Check(OpenTemporary(fs::temp_directory_path(ignored), mode));
}

OutputFile::~OutputFile()
{
  if (!hiddenName_.empty())
  {
    unlink(hiddenName_.c_str());
  }
}

bool OutputFile::OpenTemporary(const fs::path& folder, unsigned mode)
{
  RemoveAbandoned(folder);
  temporary_ = Descriptor(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode));
  if (temporary_.IsOpen() && access(TemporaryPath().c_str(), F_OK) == 0)
  {
    flock(temporary_.Get(), LOCK_EX);
    return true;
  }
  // Another process may remove the file between its making and its locking.
  for (struct stat status = {}; status.st_nlink == 0;)
  {
    const fs::path name = NextHiddenName(folder);
    const int made = open(name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (made < 0 && errno != EEXIST)
    {
      return false;
    }
    if (made >= 0)
    {
      temporary_ = Descriptor(made);
      hiddenName_ = name;
      flock(made, LOCK_EX);
      if (fstat(made, &status) != 0)
      {
        break;
      }
    }
  }
  return true;
}

std::string OutputFile::TemporaryPath() const
{
  return hiddenName_.empty() ? Message("/proc/self/fd/", temporary_.Get()) : hiddenName_.string();
}

void OutputFile::Write(std::uint64_t offset, const void* data, std::size_t bytes) const
{
  for (std::size_t done = 0; done < bytes;)
  {
    JobScope::Pulse();
    const ssize_t count = pwrite(temporary_.Get(), static_cast<const char*>(data) + done,
      std::min(bytes - done, ChunkBytes), static_cast<off_t>(offset + done));
    Check(count >= 0 || errno == EINTR);
    done += count < 0 ? 0 : static_cast<std::size_t>(count);
  }
}

void OutputFile::Commit()
{
  if (inPlace_ || (existing_.IsOpen() && !MakeLikeExisting()))
  {
    CopyIntoPlace();
    return;
  }
  // In steps, so that a stop need not wait for all of a large file.
  const off_t size = lseek(temporary_.Get(), 0, SEEK_END);
  constexpr off_t Step = 8 * ChunkBytes;
  for (off_t done = 0; done + Step < size; done += Step)
  {
    sync_file_range(temporary_.Get(), done, 2 * Step, SYNC_FILE_RANGE_WRITE);
    // Waiting takes the report of a failed write away from fsync.
    Check(sync_file_range(temporary_.Get(), done, Step, SYNC_FILE_RANGE_WAIT_AFTER) == 0 ||
      (errno != EIO && errno != ENOSPC && errno != EDQUOT));
    JobScope::Pulse();
  }
  Check(Sync(temporary_.Get()));
  Rename();
}

bool OutputFile::MakeLikeExisting() const
{
  struct stat old = {};
  const int file = temporary_.Get();
  return fstat(existing_.Get(), &old) == 0 && fchown(file, old.st_uid, old.st_gid) == 0 &&
    CopyExtendedAttributes(existing_.Get(), file) && fchmod(file, old.st_mode & 0777) == 0;
}

void OutputFile::Rename()
{
  const fs::path folder = target_.parent_path();
  // A link cannot replace a file, so the content has a hidden name for a moment.
  while (hiddenName_.empty())
  {
    fs::path name = NextHiddenName(folder);
    const bool linked =
      linkat(AT_FDCWD, TemporaryPath().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
    Check(linked || errno == EEXIST);
    hiddenName_ = linked ? std::move(name) : fs::path();
  }
  if (rename(hiddenName_.c_str(), target_.c_str()) != 0)
  {
    Check(errno == EBUSY && existing_.IsOpen()); // The file is mounted, as into a container.
    CopyIntoPlace();
    return;
  }
  hiddenName_.clear();
  const Descriptor entries(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  Sync(entries.Get());
}

void OutputFile::CopyIntoPlace()
{
  const InputFile content(TemporaryPath());
  const bool isRegular = existing_.IsOpen();
  const auto size = static_cast<off_t>(content.Size());
  // With the room reserved, a full disk shows before the old content is touched.
  Check(!isRegular || size == 0 || fallocate(existing_.Get(), FALLOC_FL_KEEP_SIZE, 0, size) == 0 ||
    errno == EOPNOTSUPP);
  while (!existing_.IsOpen())
  {
    const int opened = open(path_.c_str(), O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    // A pipe has to wait for its reader.
    Check(opened >= 0 || (errno == ENXIO && fs::is_fifo(path_)));
    existing_ = Descriptor(opened);
    poll(nullptr, 0, opened < 0 ? PatienceMilliseconds : 0);
    JobScope::Pulse();
  }
  std::vector<char> chunk(ChunkBytes);
  for (std::uint64_t offset = 0; offset < content.Size(); offset += chunk.size())
  {
    const std::size_t bytes = content.Read(offset, chunk.data(), chunk.size());
    for (std::size_t done = 0; done < bytes;)
    {
      const ssize_t count = write(existing_.Get(), &chunk[done], bytes - done);
      Check(count >= 0 || errno == EINTR || errno == EAGAIN);
      done += count < 0 ? 0 : static_cast<std::size_t>(count);
      if (!isRegular) // A file that is half overwritten has to be finished.
      {
        pollfd room = { existing_.Get(), POLLOUT, 0 };
        poll(&room, 1, PatienceMilliseconds);
        JobScope::Pulse();
      }
    }
  }
  Check(!isRegular || (ftruncate(existing_.Get(), size) == 0 && Sync(existing_.Get())));
}

void OutputFile::Check(bool succeeded) const
{
  if (!succeeded)
  {
    Fail(std::generic_category().message(errno));
  }
}

void OutputFile::Fail(const std::string& reason) const
{
  throw FileError(Message("Cannot write \"", path_, "\": ", reason,
    ". Check the permissions of the file and its folder, and the free space."));
}

}
