// Everything Kernels throws. Each message names the cause and the remedy.
#pragma once

#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>

namespace voxelcut
{

class Error : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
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

}
