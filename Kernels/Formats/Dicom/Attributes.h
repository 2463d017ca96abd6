// The values of a file's elements, as text and numbers.
#pragma once

#include "Formats/Dicom/Elements.h"

#include <cstring>
#include <optional>

namespace voxelcut::dicom
{

/// Keeps references to what it is given.
class Attributes
{
public:
  /// A frame's own values hide the common ones.
  explicit Attributes(const Elements& elements, const Values* frame = nullptr)
    : elements_(elements)
    , frame_(frame)
  {
  }

  bool Has(Tag tag) const { return !Text(tag).empty(); }

  /// Without its padding. Empty if there is none.
  std::string Text(Tag tag) const;

  /// For people: UTF-8 on one line, of a limited length.
  std::string Printable(Tag tag) const;

  /// Of decimal text. There are none unless all are finite numbers.
  std::vector<double> Numbers(Tag tag) const;
  double Number(Tag tag, double fallback) const;

  /// The same for a value that decides the samples or their place. Throws FileError unless it is
  /// absent, or has `count` numbers.
  std::vector<double> Strictly(Tag tag, std::size_t count, const char* name) const;

  template <class T>
  std::optional<T> Binary(Tag tag) const
  {
    const std::string& stored = Stored(tag);
    T value{};
    std::memcpy(&value, stored.data(), std::min(sizeof(T), stored.size()));
    return stored.size() >= sizeof(T) ? std::optional(value) : std::nullopt;
  }

  /// Empty if there is none.
  const std::string& Stored(Tag tag) const;

private:
  const Elements& elements_;
  const Values* frame_;
};

}
