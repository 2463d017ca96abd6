#include "Formats/DataNames.h"

#include <filesystem>
#include <iterator>
#include <regex>

namespace voxelcut
{
namespace
{

namespace fs = std::filesystem;

/// Such as "slice%03d.raw 1 50 1". MetaImage may leave out the numbers, and NRRD may add a fourth.
std::vector<std::string> Numbered(
  const HeaderFields& fields, const std::string& name, std::int64_t slices)
{
  static const std::regex form(
    R"(([^%]*)%(0?)(\d{0,2})(?:\.(\d{1,2}))?[diu]([^%]*?)((?:\s+[-+]?\d{1,9}){0,4}))");
  const std::string text = fields.Text(name).substr(0, 1024);
  std::smatch parts;
  if (!std::regex_match(text, parts, form))
  {
    fields.Reject(name, "No such file exists. For numbered ones, write as in \"z%03d.raw 1 9 1\".");
  }
  std::istringstream listed(parts[6]);
  const std::vector<std::int64_t> numbers(std::istream_iterator<std::int64_t>(listed), {});
  const std::int64_t first = numbers.empty() ? 1 : numbers[0];
  const std::int64_t last = numbers.size() < 2 ? first + slices - 1 : numbers[1];
  const std::int64_t step = numbers.size() > 2 ? numbers[2]
    : slices > 1                               ? (last - first) / (slices - 1)
                                               : 1;
  if (step == 0 || (last - first) / step < 0)
  {
    fields.Reject(name, "Give a step that leads from the first number to the last.");
  }
  const bool hasPrecision = parts[4].length() > 0;
  const auto width = static_cast<std::size_t>(std::stoi("0" + parts[hasPrecision ? 4 : 3].str()));
  const bool withZeros = hasPrecision || parts[2].length() > 0;
  std::vector<std::string> names;
  for (std::int64_t i = 0; i <= (last - first) / step; ++i)
  {
    std::string number = std::to_string(first + i * step);
    number.insert(withZeros && number[0] == '-' ? 1 : 0, width - std::min(width, number.size()),
      withZeros ? '0' : ' ');
    names.push_back(parts[1].str().append(number).append(parts[5]));
    // Fails at the first that is missing, however many are claimed.
    const InputFile exists(fs::path(fields.Path()).parent_path() / names.back());
  }
  return names;
}

}

bool StartsListOfFiles(const std::string& value)
{
  const std::string key = Squeezed(value);
  return key.rfind("list", 0) == 0 && key.find_first_not_of("1234567d", 4) == std::string::npos;
}

std::vector<std::string> DataPaths(
  const HeaderFields& fields, const std::string& name, const std::vector<std::int64_t>& sizes)
{
  const std::string& text = fields.Text(name);
  const fs::path folder = fs::path(fields.Path()).parent_path();
  std::error_code ignored;
  const bool isPattern = text.find('%') != std::string::npos && !fs::exists(folder / text, ignored);
  std::vector<std::string> paths = StartsListOfFiles(text) ? fields.ListedFiles()
    : isPattern                                            ? Numbered(fields, name, sizes.back())
                                                           : std::vector{ text };
  const auto count = static_cast<std::int64_t>(paths.size());
  bool fits = count > 0 && sizes.back() % count == 0;
  std::int64_t parts = 1;
  for (std::size_t axis = sizes.size(); axis-- > 1 && parts < count;)
  {
    parts *= sizes[axis];
    fits = fits || parts == count;
  }
  if (!fits)
  {
    fields.Reject(name,
      Message("It names ", count, " files, but the last axis has ", sizes.back(),
        " samples. Give one file for each."));
  }
  for (std::string& path : paths)
  {
    path = folder / path;
  }
  return paths;
}

}
