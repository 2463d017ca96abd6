// The sample types, and the step from a run-time type to a template argument.
#pragma once

#include "Core/Errors.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace voxelcut
{

enum class ScalarType
{
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float32,
  Float64
};

/// Calls `function` with a zero of the C++ type that `type` names.
template <class Function>
auto DispatchScalarType(ScalarType type, const Function& function)
{
  switch (type)
  {
    case ScalarType::Int8:
      return function(std::int8_t{});
    case ScalarType::UInt8:
      return function(std::uint8_t{});
    case ScalarType::Int16:
      return function(std::int16_t{});
    case ScalarType::UInt16:
      return function(std::uint16_t{});
    case ScalarType::Int32:
      return function(std::int32_t{});
    case ScalarType::UInt32:
      return function(std::uint32_t{});
    case ScalarType::Int64:
      return function(std::int64_t{});
    case ScalarType::UInt64:
      return function(std::uint64_t{});
    case ScalarType::Float32:
      return function(float{});
    case ScalarType::Float64:
      return function(double{});
  }
  throw InvalidInput(Message("Scalar type ", static_cast<int>(type), " does not exist."));
}

template <class T>
constexpr ScalarType ScalarTypeOf()
{
  if constexpr (std::is_floating_point_v<T>)
  {
    return sizeof(T) == 4 ? ScalarType::Float32 : ScalarType::Float64;
  }
  else
  {
    const int widthStep = sizeof(T) == 8 ? 3 : static_cast<int>(sizeof(T) / 2);
    return static_cast<ScalarType>(2 * widthStep + (std::is_signed_v<T> ? 0 : 1));
  }
}

inline std::size_t SizeOf(ScalarType type)
{
  return DispatchScalarType(type, [](auto zero) { return sizeof(zero); });
}

template <std::size_t Bytes>
using UnsignedOfWidth = std::conditional_t<Bytes == 1, std::uint8_t,
  std::conditional_t<Bytes == 2, std::uint16_t,
    std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

/// Calls `function` with a zero of the unsigned type of 1, 2, 4 or 8 bytes.
template <class Function>
void DispatchWidth(std::size_t bytes, const Function& function)
{
  switch (bytes)
  {
    case 1:
      return function(std::uint8_t{});
    case 2:
      return function(std::uint16_t{});
    case 4:
      return function(std::uint32_t{});
    default:
      return function(std::uint64_t{});
  }
}

/// A cast that stops at the ends of T's range. `value` must not be NaN.
template <class T>
T SaturatingCast(double value)
{
  if (value >= static_cast<double>(std::numeric_limits<T>::max()))
  {
    return std::numeric_limits<T>::max();
  }
  if (value <= static_cast<double>(std::numeric_limits<T>::lowest()))
  {
    return std::numeric_limits<T>::lowest();
  }
  return static_cast<T>(value);
}

}
