#include "Formats/Tiff/SliceSeries.h"

#include "Core/Errors.h"
#include "Formats/Folders.h"
#include "Formats/Text.h"
#include "Formats/Tiff/SliceNames.h"

#include <algorithm>
#include <filesystem>

namespace voxelcut
{
namespace
{

namespace fs = std::filesystem;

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
std::int64_t CheckNumbers(const std::string& folder, const Series& series)
{
  if (const auto repeat = FindRepeat(series); repeat != series.end())
  {
    throw FileError(Message("\"", repeat[0].name, "\" and \"", repeat[1].name, "\" in \"", folder,
      "\" have the same number. Move one of them away."));
  }
  std::int64_t step = series.size() > 1 ? INT64_MAX : 1;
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

SliceSeries FindSeries(const std::string& path)
{
  std::error_code ignored;
  const bool isFolder = fs::is_directory(path, ignored);
  const fs::path given(path);
  const fs::path folder = isFolder ? given : FolderOf(given);
  Series slices;
  for (const fs::path& file : FilesIn(folder))
  {
    if (IsTiffName(file.string()))
    {
      slices.emplace_back(file);
    }
  }
  std::vector<Series> all = AllSeries(slices);
  const auto holdsGiven = [&](const Series& series)
  {
    return std::any_of(series.begin(), series.end(),
      [&](const SliceName& slice) { return slice.name == given.filename(); });
  };
  const auto chosen = isFolder ? all.begin() + static_cast<std::ptrdiff_t>(ChooseSeries(path, all))
                               : std::find_if(all.begin(), all.end(), holdsGiven);
  if (chosen == all.end())
  {
    return { { path }, {} };
  }
  SliceSeries found;
  for (const SliceName& slice : *chosen)
  {
    found.paths.push_back((folder / slice.name).string());
  }
  if (const std::int64_t step = CheckNumbers(folder.string(), *chosen); step > 1)
  {
    found.notes.emplace_back(Message("The slices are numbered in steps of ", step, "."),
      std::vector<Remedy>{
        { "if those between were left out, ", Setting::Spacing, " to give the larger distance" } });
  }
  // A dash that all of them have may be meant as a hyphen.
  if (chosen->size() > 1 && chosen->back().index < 0)
  {
    found.notes.emplace_back(Message("The slices' numbers are taken as negative, so \"",
      chosen->front().name, "\" comes first. If that is wrong, rename them without the dash."));
  }
  all.erase(chosen);
  const auto isLone = [](const Series& series) { return series.size() == 1; };
  if (!isFolder)
  {
    all.erase(std::remove_if(all.begin(), all.end(), isLone), all.end());
  }
  if (!all.empty())
  {
    found.notes.emplace_back(Message("Left out, as no part of the series: ", Quote(all), "."));
  }
  return found;
}

}
