// The conversions of Drawing.h, a tuple at a time, for either back end.
#pragma once

#include "Mesh/Drawing.h"

#include <cmath>

namespace voxelcut
{

template <class T>
struct VectorWriter
{
  const T* from;
  float* to;
  AsVectors form;

  int WordsPerTuple() const { return 3; }

  VOXELCUT_HD void operator()(std::size_t i) const
  {
    to[3 * i] = static_cast<float>((from[3 * i] - form.shift.x) * form.scale.x);
    to[3 * i + 1] = static_cast<float>((from[3 * i + 1] - form.shift.y) * form.scale.y);
    to[3 * i + 2] = static_cast<float>((from[3 * i + 2] - form.shift.z) * form.scale.z);
  }
};

template <class Id>
struct IndexWriter
{
  const Id* from;
  std::uint32_t* to;
  AsIndices form;

  int WordsPerTuple() const { return form.sides ? 6 : 3; }

  VOXELCUT_HD void operator()(std::size_t triangle) const
  {
    for (std::size_t corner = 0; corner < 3; ++corner)
    {
      const std::size_t at = 3 * triangle + corner;
      to[form.sides ? 2 * at : at] = static_cast<std::uint32_t>(from[at]);
      if (form.sides)
      {
        to[2 * at + 1] = static_cast<std::uint32_t>(from[3 * triangle + (corner + 1) % 3]);
      }
    }
  }
};

template <class T>
struct ColourCoordinateWriter
{
  /// Drivers misread coordinates that lie very far outside a texture.
  static constexpr double FarthestColumn = 1000;

  const T* from;
  int components;
  float* to;
  AsColourCoordinates form;

  int WordsPerTuple() const { return 2; }

  VOXELCUT_HD void operator()(std::size_t i) const
  {
    const T* tuple = from + i * components;
    const double value = form.component < 0 ? Length(tuple) : tuple[form.component];
    const double column = form.column + (value - form.value) * form.slope;
    const bool isNan = std::isnan(value);
    to[2 * i] = isNan ? form.nanColumn
                      : static_cast<float>(::fmax(-FarthestColumn, ::fmin(column, FarthestColumn)));
    to[2 * i + 1] = isNan ? form.nanRow : form.row;
  }

  VOXELCUT_HD double Length(const T* tuple) const
  {
    double square = 0;
    for (int i = 0; i < components; ++i)
    {
      square += static_cast<double>(tuple[i]) * static_cast<double>(tuple[i]);
    }
    return ::sqrt(square);
  }
};

struct CopyWriter
{
  const std::uint32_t* from;
  int words;
  std::uint32_t* to;
  AsCopies form;

  int WordsPerTuple() const { return words * form.copies; }

  VOXELCUT_HD void operator()(std::size_t i) const
  {
    for (int copy = 0; copy < form.copies; ++copy)
    {
      for (int word = 0; word < words; ++word)
      {
        to[(i * form.copies + copy) * words + word] = from[i * words + word];
      }
    }
  }
};

struct OpaqueWriter
{
  const std::uint8_t* from;
  std::uint32_t* to;
  AsCopies form;

  int WordsPerTuple() const { return form.copies; }

  VOXELCUT_HD void operator()(std::size_t i) const
  {
    const std::uint8_t* colour = from + 3 * i;
    for (int copy = 0; copy < form.copies; ++copy)
    {
      to[i * form.copies + copy] = colour[0] | colour[1] << 8 | colour[2] << 16 | 0xff000000;
    }
  }
};

/// Calls run(writer), where writer(i) converts tuple i.
template <class Run>
void WithDrawnWriter(const DrawnArray& array, void* target, const Run& run)
{
  if (const auto* form = std::get_if<AsCopies>(&array.form))
  {
    const auto bytes = static_cast<int>(array.components * SizeOf(array.type));
    auto* words = static_cast<std::uint32_t*>(target);
    bytes == 3
      ? run(OpaqueWriter{ static_cast<const std::uint8_t*>(array.values), words, *form })
      : run(CopyWriter{ static_cast<const std::uint32_t*>(array.values), bytes / 4, words, *form });
    return;
  }
  DispatchScalarType(array.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      const T* values = static_cast<const T*>(array.values);
      if (const auto* form = std::get_if<AsColourCoordinates>(&array.form))
      {
        run(ColourCoordinateWriter<T>{
          values, array.components, static_cast<float*>(target), *form });
      }
      else if constexpr (std::is_floating_point_v<T>)
      {
        run(
          VectorWriter<T>{ values, static_cast<float*>(target), std::get<AsVectors>(array.form) });
      }
      else if constexpr (std::is_signed_v<T> && sizeof(T) >= 4)
      {
        run(IndexWriter<T>{
          values, static_cast<std::uint32_t*>(target), std::get<AsIndices>(array.form) });
      }
      else
      {
        throw InvalidInput("Only reals can be drawn as vectors, and only ids as triangles.");
      }
    });
}

}
