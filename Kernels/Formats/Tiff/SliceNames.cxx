#include "Formats/Tiff/SliceNames.h"

#include "Formats/Grouped.h"
#include "Formats/Text.h"

#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <set>

namespace voxelcut
{
namespace
{

namespace fs = std::filesystem;

/// Without case, spaces and accents. File systems differ in how they store an accent.
std::string Folded(const std::string& text)
{
  utf8proc_uint8_t* mapped = nullptr;
  utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
    static_cast<utf8proc_ssize_t>(text.size()), &mapped,
    static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  // A name need not be UTF-8.
  std::string folded = mapped != nullptr ? reinterpret_cast<const char*>(mapped) : Lowered(text);
  folded.erase(std::remove(folded.begin(), folded.end(), ' '), folded.end());
  return folded;
}

/// The values that each of the numbers takes.
std::vector<std::set<std::int64_t>> ValuesOfNumbers(const Series& slices)
{
  std::vector<std::set<std::int64_t>> values(slices[0].numbers.size());
  for (const SliceName& slice : slices)
  {
    for (std::size_t i = 0; i < values.size(); ++i)
    {
      values[i].insert(slice.numbers[i].value);
    }
  }
  return values;
}

/// Makes one number of two that a point joins, if that is the only way to tell the files apart, as
/// in 0.25, 0.5, 0.75, 1.0.
void JoinFractions(Series& slices)
{
  constexpr std::int64_t Fine = 1000000;
  const auto values = ValuesOfNumbers(slices);
  for (std::size_t i = 1; i < values.size(); ++i)
  {
    if (slices[0].numbers[i].label != "." || (values[i - 1].size() == 1 && slices.size() < 3) ||
      values[i].size() == 1)
    {
      continue;
    }
    Series joined = slices;
    for (SliceName& slice : joined)
    {
      NumberInName& fraction = slice.numbers[i];
      const double share = static_cast<double>(fraction.value) / std::pow(10.0, fraction.digits);
      NumberInName& whole = slice.numbers[i - 1];
      whole.value = whole.value % (INT64_MAX / 4 / Fine) * Fine +
        std::llround(share * Fine) * (whole.negative ? -1 : 1);
      fraction.value = 0;
    }
    const std::set<std::int64_t> all = ValuesOfNumbers(joined)[i - 1];
    // Two series, such as scan1.001 and scan2.001, would not be evenly spaced.
    const std::int64_t step = all.size() > 1 ? *std::next(all.begin()) - *all.begin() : 1;
    if (all.size() == slices.size() && (*all.rbegin() - *all.begin()) % step == 0 &&
      (*all.rbegin() - *all.begin()) / step + 1 == static_cast<std::int64_t>(all.size()))
    {
      for (SliceName& slice : joined)
      {
        slice.numbers[i - 1].value = (slice.numbers[i - 1].value - *all.begin()) / step;
      }
      slices = joined;
      return;
    }
  }
}

/// A number that differs in every name counts the slices, and others, such as a time, only
/// accompany it. Failing that, the one after a z does, or the last, and the others tell series
/// apart.
std::vector<Series> SplitByNumbers(Series slices)
{
  JoinFractions(slices);
  const auto values = ValuesOfNumbers(slices);
  const auto merit = [&](std::size_t i)
  {
    const bool unique = values[i].size() == slices.size();
    const std::string& label = slices[0].numbers[i].label;
    return std::tuple(unique, unique ? *values[i].begin() - *values[i].rbegin() : 0,
      values[i].size() > 1, label == "z", !IsOneOf(label, "c ch t"));
  };
  std::size_t counter = 0;
  for (std::size_t i = 0; i < values.size(); ++i)
  {
    counter = merit(i) >= merit(counter) ? i : counter;
  }
  for (SliceName& slice : slices)
  {
    slice.index = values.empty() ? 0 : slice.numbers[counter].value;
  }
  std::sort(slices.begin(), slices.end(),
    [](const SliceName& a, const SliceName& b)
    { return std::tie(a.index, a.name) < std::tie(b.index, b.name); });
  const bool alone = values.empty() || values[counter].size() == slices.size();
  return Grouped(slices,
    [&](const SliceName& slice)
    {
      std::vector<std::int64_t> key(alone ? 0 : values.size());
      for (std::size_t i = 0; i < key.size(); ++i)
      {
        key[i] = i == counter ? 0 : slice.numbers[i].value;
      }
      return key;
    });
}

/// "z-2" to "z2" count through zero, where "scan-1" to "scan-5" and "scan1" to "scan5" do not.
Series WithSignsAfterLetters(const Series& slices)
{
  Series signedSlices;
  for (const SliceName& slice : slices)
  {
    signedSlices.emplace_back(slice.name, true);
  }
  Series all;
  for (const Series& alike :
    Grouped(signedSlices, [](const SliceName& s) { return Folded(s.pattern); }))
  {
    Series plain;
    for (const SliceName& slice : alike)
    {
      plain.emplace_back(slice.name);
    }
    const bool isMixed =
      Grouped(plain, [](const SliceName& s) { return Folded(s.pattern); }).size() > 1;
    const Series one = isMixed ? SplitByNumbers(alike)[0] : Series();
    bool isEven = one.size() == alike.size();
    for (std::size_t i = 2; isEven && i < one.size(); ++i)
    {
      isEven = one[i].index - one[i - 1].index == one[1].index - one[0].index;
    }
    const Series& taken = isEven ? alike : plain;
    all.insert(all.end(), taken.begin(), taken.end());
  }
  return all;
}

}

SliceName::SliceName(const fs::path& file, bool allSigns)
  : name(file.filename().string())
{
  const char* const digits = "0123456789";
  const std::string stem = file.stem().string();
  std::size_t previousEnd = 0;
  for (std::size_t at = 0; at < stem.size();)
  {
    const std::size_t end = std::min(stem.find_first_not_of(digits, at), stem.size());
    std::int64_t number = 0;
    if (end - at > 18 || !ParseNumber(stem.substr(at, end - at), number))
    {
      pattern += stem.substr(at, std::max<std::size_t>(end - at, 1));
      at = std::max(end, at + 1);
      continue;
    }
    const char mark = at > 0 ? stem[at - 1] : ' ';
    const char beforeMark = at > 1 ? stem[at - 2] : ' ';
    const bool hasSign = (mark == '-' || mark == '+') &&
      (allSigns ? std::strchr(digits, beforeMark) == nullptr
                : std::strchr(" _=([,-", beforeMark) != nullptr);
    const bool negative = hasSign && mark == '-';
    const std::string before =
      Lowered(stem.substr(previousEnd, at - previousEnd - (hasSign ? 1 : 0)));
    const std::size_t label = before.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1;
    pattern.replace(pattern.size() - (hasSign ? 1 : 0), 1, "/");
    numbers.push_back({ negative ? -number : number, end - at,
      before == "." ? before : before.substr(label), negative });
    previousEnd = at = end;
  }
}

Series::const_iterator FindRepeat(const Series& series)
{
  return std::adjacent_find(series.begin(), series.end(),
    [](const SliceName& a, const SliceName& b) { return a.index == b.index; });
}

std::vector<Series> AllSeries(const Series& slices)
{
  std::vector<Series> all;
  for (const Series& alike :
    Grouped(WithSignsAfterLetters(slices), [](const SliceName& s) { return Folded(s.pattern); }))
  {
    for (const Series& series : SplitByNumbers(alike))
    {
      // Names that differ only in case, accents or ending are two series if their numbers overlap.
      const std::vector<Series> exact = Grouped(series,
        [](const SliceName& s) { return s.pattern + fs::path(s.name).extension().string(); });
      const bool apart = FindRepeat(series) != series.end() &&
        std::all_of(exact.begin(), exact.end(), [](const Series& part) { return part.size() > 1; });
      const std::vector<Series> parts = apart ? exact : std::vector<Series>{ series };
      all.insert(all.end(), parts.begin(), parts.end());
    }
  }
  return all;
}

}
