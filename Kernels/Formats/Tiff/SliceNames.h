// Sorts the names of files into numbered series. It looks at no file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace voxelcut
{

struct NumberInName
{
  std::int64_t value;
  std::size_t digits;
  std::string label; ///< The letters before it, or "." if it may be the fraction of the one before.
  bool negative = false;
};

struct SliceName
{
  /// A dash after a space, an underscore or the like is a sign. After a letter, it is a hyphen
  /// unless `allSigns` is set.
  explicit SliceName(const std::filesystem::path& file, bool allSigns = false);

  std::string name;
  std::string pattern; ///< With a slash for each number.
  std::vector<NumberInName> numbers;
  std::int64_t index = 0;
};

using Series = std::vector<SliceName>;

/// Each in the order of its slices' indices.
std::vector<Series> AllSeries(const Series& slices);

/// The first of two neighbours with one index, or the end.
Series::const_iterator FindRepeat(const Series& series);

}
