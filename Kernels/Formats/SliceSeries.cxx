#include "Formats/SliceSeries.h"

#include "Formats/Files.h"
#include "Formats/Text.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <set>

namespace voxelcut
{
namespace
{

namespace fs = std::filesystem;

/// Without case, spaces and accents. File systems differ in how they store an accent.
std::string Folded(const std::string& text)
{
  // The letters under U+00C0 to U+017F.
  const std::string bases = "aaaaaaaceeeeiiiidnooooo*ouuuuytsaaaaaaaceeeeiiiidnooooo/ouuuuyty"
                            "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
                            "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
  std::string folded;
  for (std::size_t i = 0; i < text.size(); ++i)
  {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    const bool pair = byte(i) >> 5 == 6 && byte(i + 1) >> 6 == 2;
    const unsigned code = pair ? (byte(i) & 31U) << 6 | (byte(i + 1) & 63U) : 0;
    if (code >= 0xc0 && code < 0x180)
    {
      folded += bases[code - 0xc0];
      ++i;
    }
    else if ((code >= 0x391 && code <= 0x3a9) || (code >= 0x410 && code < 0x430)) // Greek, Cyrillic
    {
      folded += { static_cast<char>(0xc0 | (code + 32) >> 6),
        static_cast<char>(0x80 | ((code + 32) & 63)) };
      ++i;
    }
    else if (code >= 0x300 && code < 0x370)
    {
      ++i;
    }
    else if (text[i] != ' ')
    {
      folded += text[i];
    }
  }
  return Lowered(folded);
}

struct Number
{
  std::uint64_t value;
  std::size_t digits;
  std::string label; ///< The letters before it, or "." if it may be the fraction of the one before.
};

struct Slice
{
  explicit Slice(const fs::path& file)
    : name(file.filename().string())
  {
    const char* const digits = "0123456789";
    const std::string stem = file.stem().string();
    std::size_t previousEnd = 0;
    for (std::size_t at = 0; at < stem.size();)
    {
      const std::size_t end = std::min(stem.find_first_not_of(digits, at), stem.size());
      std::uint64_t number = 0;
      const bool isNumber = end > at && ParseNumber(stem.substr(at, end - at), number);
      pattern += isNumber ? "/" : stem.substr(at, std::max<std::size_t>(end - at, 1));
      if (isNumber)
      {
        const std::string before = Lowered(stem.substr(previousEnd, at - previousEnd));
        const std::size_t label = before.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1;
        numbers.push_back({ number, end - at, before == "." ? before : before.substr(label) });
        previousEnd = end;
      }
      at = std::max(end, at + 1);
    }
  }

  std::string name;
  std::string pattern; ///< With a slash for each number.
  std::vector<Number> numbers;
  std::uint64_t index = 0;
};

using Series = std::vector<Slice>;

template <class KeyOf>
std::vector<Series> Grouped(const Series& slices, const KeyOf& keyOf)
{
  std::map<decltype(keyOf(slices[0])), Series> groups;
  for (const Slice& slice : slices)
  {
    groups[keyOf(slice)].push_back(slice);
  }
  std::vector<Series> list;
  list.reserve(groups.size());
  for (auto& group : groups)
  {
    list.push_back(std::move(group.second));
  }
  return list;
}

/// The values that each of the numbers takes.
std::vector<std::set<std::uint64_t>> ValuesOfNumbers(const Series& slices)
{
  std::vector<std::set<std::uint64_t>> values(slices[0].numbers.size());
  for (const Slice& slice : slices)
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
  constexpr std::uint64_t Fine = 1000000;
  const auto values = ValuesOfNumbers(slices);
  for (std::size_t i = 1; i < values.size(); ++i)
  {
    if (slices[0].numbers[i].label != "." || values[i - 1].size() == 1 || values[i].size() == 1)
    {
      continue;
    }
    Series joined = slices;
    for (Slice& slice : joined)
    {
      Number& fraction = slice.numbers[i];
      const double share = static_cast<double>(fraction.value) / std::pow(10.0, fraction.digits);
      slice.numbers[i - 1].value = slice.numbers[i - 1].value * Fine + std::llround(share * Fine);
      fraction.value = 0;
    }
    const std::set<std::uint64_t> all = ValuesOfNumbers(joined)[i - 1];
    // Two series, such as scan1.001 and scan2.001, would not be evenly spaced.
    const std::uint64_t step = all.size() > 1 ? *std::next(all.begin()) - *all.begin() : 1;
    if (all.size() == slices.size() && *all.rbegin() - *all.begin() == step * (all.size() - 1))
    {
      for (Slice& slice : joined)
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
    return std::tuple(unique, unique ? ~(*values[i].rbegin() - *values[i].begin()) : 0,
      values[i].size() > 1, label == "z", !IsOneOf(label, "c ch t"));
  };
  std::size_t counter = 0;
  for (std::size_t i = 0; i < values.size(); ++i)
  {
    counter = merit(i) >= merit(counter) ? i : counter;
  }
  for (Slice& slice : slices)
  {
    slice.index = values.empty() ? 0 : slice.numbers[counter].value;
  }
  std::sort(slices.begin(), slices.end(),
    [](const Slice& a, const Slice& b)
    { return std::tie(a.index, a.name) < std::tie(b.index, b.name); });
  const bool alone = values.empty() || values[counter].size() == slices.size();
  return Grouped(slices,
    [&](const Slice& slice)
    {
      std::vector<std::uint64_t> key(alone ? 0 : values.size());
      for (std::size_t i = 0; i < key.size(); ++i)
      {
        key[i] = i == counter ? 0 : slice.numbers[i].value;
      }
      return key;
    });
}

Series::const_iterator FindRepeat(const Series& series)
{
  return std::adjacent_find(series.begin(), series.end(),
    [](const Slice& a, const Slice& b) { return a.index == b.index; });
}

std::vector<Series> AllSeries(const Series& slices)
{
  std::vector<Series> all;
  for (const Series& alike : Grouped(slices, [](const Slice& s) { return Folded(s.pattern); }))
  {
    for (const Series& series : SplitByNumbers(alike))
    {
      // Names that differ only in case, accents or ending are two series if their numbers overlap.
      const std::vector<Series> exact = Grouped(
        series, [](const Slice& s) { return s.pattern + fs::path(s.name).extension().string(); });
      const bool apart = FindRepeat(series) != series.end() &&
        std::all_of(exact.begin(), exact.end(), [](const Series& part) { return part.size() > 1; });
      const std::vector<Series> parts = apart ? exact : std::vector<Series>{ series };
      all.insert(all.end(), parts.begin(), parts.end());
    }
  }
  return all;
}

std::string Quote(const std::vector<Series>& list)
{
  std::string text;
  for (std::size_t i = 0; i < std::min<std::size_t>(list.size(), 4); ++i)
  {
    text += Message(i == 0 ? "\"" : ", \"", list[i].front().name, "\"",
      list[i].size() > 1 ? " to \"" + list[i].back().name + "\"" : "");
  }
  return text + (list.size() > 4 ? Message(" and ", list.size() - 4, " more") : "");
}

/// All but hidden files and folders. A broken link counts, so that its slice is missed aloud.
std::vector<fs::path> FilesIn(const fs::path& folder)
{
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error))
  {
    std::error_code ignored;
    if (entry->path().filename().string()[0] != '.' && !entry->is_directory(ignored))
    {
      files.push_back(entry->path());
    }
  }
  if (error)
  {
    throw FileError(Message(
      "Cannot list \"", folder.string(), "\": ", error.message(), ". Check its permissions."));
  }
  std::sort(files.begin(), files.end());
  return files;
}

[[noreturn]] void RefuseFolder(const std::string& folder, const std::vector<fs::path>& files)
{
  for (std::size_t i = 0; i < files.size(); i += 1 + files.size() / 8)
  {
    RefuseDicom(files[i].string());
  }
  throw FileError(Message("The folder \"", folder, "\" holds no TIFF slices",
    files.empty() ? "" : ", only files such as \"" + files[0].filename().string() + "\"",
    ". Name the folder that does, or a scan's own file. Convert slices of other formats to TIFF."));
}

/// Previews and lone files give way to a series. Returns the position of the one that is left.
std::size_t ChooseSeries(const std::string& folder, const std::vector<Series>& all)
{
  const auto rank = [](const Series& series)
  {
    const std::string name = Lowered(series[0].pattern);
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    // The last two are Bruker's.
    const bool preview =
      has("preview") || has("thumb") || EndsWith(name, "_spr") || EndsWith(name, "_pp/");
    return (preview ? 0 : 1) + (series.size() > 1 ? 1 : 0);
  };
  const auto best = std::max_element(
    all.begin(), all.end(), [&](const Series& a, const Series& b) { return rank(a) < rank(b); });
  std::vector<Series> rivals;
  std::copy_if(all.begin(), all.end(), std::back_inserter(rivals),
    [&](const Series& series) { return rank(series) == rank(*best); });
  if (rivals.size() > 1)
  {
    throw FileError(Message("The folder \"", folder, "\" holds ", rivals.size(),
      rank(*best) == 2 ? " series: " : " scans or previews: ", Quote(rivals),
      ". Name one file of the scan that you want."));
  }
  return static_cast<std::size_t>(best - all.begin());
}

/// Returns the step between the numbers.
std::uint64_t CheckNumbers(const std::string& folder, const Series& series)
{
  if (const auto repeat = FindRepeat(series); repeat != series.end())
  {
    throw FileError(Message("\"", repeat[0].name, "\" and \"", repeat[1].name, "\" in \"", folder,
      "\" have the same number. Move one of them away."));
  }
  std::uint64_t step = series.size() > 1 ? UINT64_MAX : 1;
  for (std::size_t i = 1; i < series.size(); ++i)
  {
    step = std::min(step, series[i].index - series[i - 1].index);
  }
  for (std::size_t i = 1; i < series.size(); ++i)
  {
    if (series[i].index - series[i - 1].index != step)
    {
      throw FileError(Message("There is a gap between \"", series[i - 1].name, "\" and \"",
        series[i].name, "\" in \"", folder, "\": number ", series[i - 1].index + step,
        " is missing. Restore it, or move the slices on one side of the gap away."));
    }
  }
  return step;
}

}

bool IsTiffName(const std::string& path)
{
  return IsOneOf(Lowered(fs::path(path).extension().string()), ".tif .tiff .btf .tf8");
}

SliceSeries FindSeries(const std::string& path)
{
  std::error_code ignored;
  const bool isFolder = fs::is_directory(path, ignored);
  const fs::path given(path);
  const fs::path folder = isFolder ? given : given.has_parent_path() ? given.parent_path() : ".";
  const std::vector<fs::path> files = FilesIn(folder);
  Series slices;
  for (const fs::path& file : files)
  {
    if (IsTiffName(file.string()))
    {
      slices.emplace_back(file);
    }
  }
  if (isFolder && slices.empty())
  {
    RefuseFolder(path, files);
  }
  std::vector<Series> all = AllSeries(slices);
  const auto holdsGiven = [&](const Series& series)
  {
    return std::any_of(series.begin(), series.end(),
      [&](const Slice& slice) { return slice.name == given.filename(); });
  };
  const auto chosen = isFolder ? all.begin() + static_cast<std::ptrdiff_t>(ChooseSeries(path, all))
                               : std::find_if(all.begin(), all.end(), holdsGiven);
  if (chosen == all.end())
  {
    return { { path }, {} };
  }
  SliceSeries found;
  for (const Slice& slice : *chosen)
  {
    found.paths.push_back((folder / slice.name).string());
  }
  if (const std::uint64_t step = CheckNumbers(folder.string(), *chosen); step > 1)
  {
    found.notes.push_back(Message("The slices are numbered in steps of ", step,
      ". If those between were left out, set Spacing to the larger distance."));
  }
  all.erase(chosen);
  const auto isLone = [](const Series& series) { return series.size() == 1; };
  if (!isFolder)
  {
    all.erase(std::remove_if(all.begin(), all.end(), isLone), all.end());
  }
  if (!all.empty())
  {
    found.notes.push_back(Message("Left out, as no part of the series: ", Quote(all), "."));
  }
  return found;
}

void RefuseDicom(const std::string& path)
{
  std::string magic(4, '\0');
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored))
  {
    InputFile(path).Read(128, magic.data(), magic.size());
  }
  if (magic == "DICM" || EndsWith(path, ".dcm") || EndsWith(path, ".ima"))
  {
    throw FileError(Message("\"", path,
      "\" is DICOM, which VoxelCut does not read. Convert it to NIfTI with dcm2niix: give that "
      "the folder, and open the .nii file that it writes."));
  }
}

}
