// Everything Kernels throws. Each message names the cause and the remedy.
#pragma once

#include "Core/Note.h"

#include <locale>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>

namespace voxelcut
{

/// what() has the filters' names for settings. To throw it again as another type, pass on Why().
class Error : public std::runtime_error
{
public:
  explicit Error(const Note& note)
    : std::runtime_error(note.For(FrontEnd::Filters))
    , note_(std::make_shared<Note>(note))
  {
  }
  explicit Error(std::string cause, std::vector<Remedy> remedies = {})
    : Error(Note(std::move(cause), std::move(remedies)))
  {
  }

  const Note& Why() const { return *note_; }

private:
  std::shared_ptr<const Note> note_;
};

/// The data or a setting cannot be used, on any back end.
class InvalidInput : public Error
{
public:
  using Error::Error;
};

/// A file is missing, damaged or of a kind that is not supported.
class FileError : public Error
{
public:
  using Error::Error;
};

/// The GPU is absent or failed. The CPU may still succeed.
class DeviceError : public Error
{
public:
  using Error::Error;
};

/// The host program has reset the GPU, which freed all that was kept there.
class DeviceWasReset : public DeviceError
{
public:
  using DeviceError::DeviceError;
};

/// Host or device memory ran out.
class OutOfMemory : public Error
{
public:
  using Error::Error;
};

/// The progress callback asked to stop.
class Aborted : public Error
{
public:
  Aborted()
    : Error("The operation was aborted.")
  {
  }
};

/// Joins text and numbers, with a decimal point in every locale.
template <class... Parts>
std::string Message(const Parts&... parts)
{
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

/// Throws InvalidInput unless `chosen` is from 0 to below `count`.
inline void CheckChoice(const char* what, int chosen, int count)
{
  if (chosen < 0 || chosen >= count)
  {
    throw InvalidInput(
      Message("There is no ", what, " ", chosen, ". Choose one from 0 to ", count - 1, "."));
  }
}

/// Rounded up, for messages.
inline std::size_t Mebibytes(std::size_t bytes)
{
  return (bytes >> 20) + ((bytes & 0xfffffU) != 0 ? 1 : 0);
}

inline OutOfMemory OverTheLimit(const std::string& subject, std::size_t needed, std::size_t limit)
{
  return OutOfMemory(Message(subject, " needs at least ", Mebibytes(needed),
                       " MiB, but may use only ", Mebibytes(limit), " MiB."),
    { { "raise ", Setting::MemoryLimit } });
}

}
