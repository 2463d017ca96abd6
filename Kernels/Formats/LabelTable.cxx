#include "Formats/LabelTable.h"

#include "Formats/HeaderFields.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <set>

namespace voxelcut
{
namespace
{

/// A comment can follow a row, but a name may start with its mark too.
std::vector<std::string> Words(const std::string& line)
{
  std::istringstream stream(line);
  std::vector<std::string> words;
  for (std::string word;
       (words.size() < 5 || (stream >> std::ws).peek() != '#') && stream >> std::quoted(word);)
  {
    words.push_back(word);
  }
  return words;
}

std::vector<std::string> CsvCells(const std::string& line, char separator)
{
  std::vector<std::string> cells(1);
  bool isQuoted = false;
  for (std::size_t i = 0; i < line.size(); ++i)
  {
    if (line[i] == '"')
    {
      cells.back() += !isQuoted && i > 0 && line[i - 1] == '"' ? "\"" : "";
      isQuoted = !isQuoted;
    }
    else
    {
      line[i] == separator && !isQuoted ? void(cells.emplace_back())
                                        : cells.back().push_back(line[i]);
    }
  }
  std::transform(cells.begin(), cells.end(), cells.begin(), Trimmed);
  return cells;
}

/// From three numbers between 0 and `most`.
std::optional<Colour> ColourOf(const std::string* items, double most)
{
  Colour colour = {};
  for (std::uint8_t& channel : colour)
  {
    double value = 0;
    const std::string& item = *items++;
    if (!ParseNumber(item, value) || !(value >= 0 && value <= most) ||
      (most > 1 && item.find('.') != std::string::npos))
    {
      return std::nullopt;
    }
    channel = static_cast<std::uint8_t>(std::lround(value * 255 / most));
  }
  return colour;
}

/// NRRD doubles a backslash in a value.
std::string Escaped(const std::string& text)
{
  std::string escaped;
  for (const char letter : Printable(text))
  {
    escaped.append(letter == '\\' ? 2 : 1, letter);
  }
  return escaped;
}

std::string Unescaped(std::string text)
{
  for (std::size_t at = 0; (at = text.find("\\\\", at)) != std::string::npos; ++at)
  {
    text.erase(at, 1);
  }
  return Printable(text);
}

/// The value, the name, red, green and blue, or nothing.
using Row = std::vector<std::string>;

/// `numbers` is how many follow the name. It is 0 until a row has set it.
Row RowOfWords(const std::vector<std::string>& words, std::ptrdiff_t& numbers)
{
  const auto isNumber = [](const std::string& word)
  {
    double number = 0;
    return ParseNumber(word, number);
  };
  const auto joined = [](auto first, auto end)
  {
    std::string name;
    std::for_each(first, end, [&](const std::string& word) { name += word + " "; });
    return name;
  };
  if (words.size() >= 8 && std::all_of(words.begin(), words.begin() + 7, isNumber))
  {
    return { words[0], joined(words.begin() + 7, words.end()), words[1], words[2],
      words[3] }; // ITK-SNAP's order.
  }
  if (words.size() < 5)
  {
    return {};
  }
  // An opacity and a tissue type may follow the colour. A name that ends in a number would shift
  // it.
  auto red = std::find_if_not(words.rbegin(), words.rend() - 2, isNumber).base();
  // This is Slicer's opacity and no tissue type, so the colour comes just before it.
  red = words.back() == "255" ? std::max(red, words.end() - 4) : red;
  numbers = numbers != 0 ? numbers : words.end() - red;
  std::string name = joined(words.begin() + 1, red);
  std::replace(name.begin(), name.end(), '_', ' ');
  return numbers >= 3 && numbers == words.end() - red
    ? Row{ words[0], name, red[0], red[1], red[2] }
    : Row();
}

/// Slicer's CSV names its columns. Spreadsheets may have put another separator between them.
class CsvColumns
{
public:
  explicit CsvColumns(const std::string& header)
  {
    for (const char separator : { ',', ';', '\t' })
    {
      std::vector<std::string> cells = CsvCells(header, separator);
      std::transform(cells.begin(), cells.end(), cells.begin(), Squeezed);
      std::vector<std::size_t> columns;
      for (const char* name : { "labelvalue", "name", "colorr", "colorg", "colorb" })
      {
        columns.push_back(std::find(cells.begin(), cells.end(), name) - cells.begin());
      }
      if (*std::max_element(columns.begin(), columns.end()) < cells.size())
      {
        separator_ = separator;
        columns_ = columns;
        count_ = cells.size();
      }
    }
  }

  bool AreFound() const { return count_ > 0; }

  Row RowOf(const std::string& line) const
  {
    std::vector<std::string> cells = CsvCells(line, separator_);
    const auto isEmpty = [](const std::string& cell) { return cell.empty(); };
    cells.resize(std::max(cells.size(), count_));
    Row row;
    for (const std::size_t column : columns_)
    {
      row.push_back(cells[column]);
    }
    const auto extra = cells.begin() + static_cast<std::ptrdiff_t>(count_);
    return std::all_of(extra, cells.end(), isEmpty) ? row : Row();
  }

private:
  char separator_ = ',';
  std::vector<std::size_t> columns_;
  std::size_t count_ = 0;
};

}

LabelTable ReadLabelTable(const std::string& path)
{
  HeaderFields lines(path, "");
  std::optional<CsvColumns> csv;
  LabelTable table;
  std::ptrdiff_t numbers = 0;
  for (std::string line; lines.ReadLine(line);)
  {
    if (line.find_first_not_of(",;\t ") == std::string::npos ||
      (line[0] == '#' && !(csv && csv->AreFound())) || (!csv && csv.emplace(line).AreFound()))
    {
      continue;
    }
    const Row row = csv && csv->AreFound() ? csv->RowOf(line) : RowOfWords(Words(line), numbers);
    const std::string place = Message("Line ", lines.LineNumber(), " of \"", path, "\" ");
    const std::optional<Colour> colour = row.empty() ? std::nullopt : ColourOf(&row[2], 255);
    std::int64_t value = 0;
    if (line.find('\r') != std::string::npos || !colour || !ParseNumber(row[0], value))
    {
      throw FileError(place + "is \"" + Excerpt(line) +
        "\". Give a label, its name in one word, and red, green and blue as whole numbers up to "
        "255, with the same columns in every row. A CSV file needs Slicer's header, and every "
        "table UTF-8 with LF or CRLF line ends.");
    }
    const LabelEntry entry = { Printable(row[1]), colour };
    const LabelEntry& first = table.emplace(value, entry).first->second;
    if (first.name != entry.name || first.colour != entry.colour)
    {
      throw FileError(
        Message(place, "describes label ", value, " a second time. Keep one of them."));
    }
  }
  if (table.empty())
  {
    throw FileError(Message("\"", path,
      "\" lists no labels. Name a colour table of 3D Slicer or ITK-SNAP, with LF or CRLF line "
      "ends."));
  }
  return table;
}

std::map<int, LabelTable> SegmentsOf(
  const std::map<std::string, std::string>& pairs, const std::string& path)
{
  std::map<int, LabelTable> layers;
  for (int segment = 0;; ++segment)
  {
    const std::string prefix = Message("segment", segment, "_");
    const auto text = [&](const char* key, const std::string& otherwise)
    {
      const auto found = pairs.find(prefix + key);
      return found != pairs.end() ? found->second : otherwise;
    };
    if (pairs.count(prefix + "id") + pairs.count(prefix + "name") == 0)
    {
      return layers;
    }
    // Before Slicer 4.11, each segment had a layer of its own, with the value 1.
    const bool isOld = pairs.count(prefix + "labelvalue") == 0;
    std::int64_t value = 0;
    int layer = 0;
    if (!ParseNumber(text("labelvalue", "1"), value) ||
      !ParseNumber(text("layer", Message(isOld ? segment : 0)), layer))
    {
      throw FileError(Message("Segment ", segment, " of \"", path,
        "\" has a LabelValue or a Layer that is no whole number. Save it from 3D Slicer again."));
    }
    const std::vector<std::string> colour = Words(text("color", ""));
    layers[layer][value] = { Unescaped(text("name", "")),
      colour.size() >= 3 ? ColourOf(colour.data(), 1) : std::nullopt, Unescaped(text("tags", "")),
      Unescaped(text("id", "")) };
  }
}

std::string SegmentLines(const std::map<int, LabelTable>& layers, const std::array<int, 3>& size)
{
  std::set<std::string> ids;
  for (const auto& [layer, table] : layers)
  {
    std::transform(table.begin(), table.end(), std::inserter(ids, ids.end()),
      [](const auto& row) { return row.second.id; });
  }
  const auto newId = [&](std::int64_t value)
  {
    std::string id = Message("Segment_", value);
    while (!ids.insert(id).second)
    {
      id += "_1";
    }
    return id;
  };
  std::string lines;
  int segment = 0;
  const auto add = [&](const char* key, const auto&... parts)
  { lines += Message("Segment", segment, "_", key, ":=", parts..., "\n"); };
  for (const auto& [layer, table] : layers)
  {
    for (const auto& [value, entry] : table)
    {
      const Colour colour = entry.colour.value_or(Colour{ 128, 128, 128 });
      add("ID", Escaped(entry.id.empty() ? newId(value) : entry.id));
      add("Name", Escaped(entry.name));
      add("NameAutoGenerated", 0);
      add("Color", colour[0] / 255.0, " ", colour[1] / 255.0, " ", colour[2] / 255.0);
      add("ColorAutoGenerated", 0);
      add("LabelValue", value);
      add("Layer", layer);
      add("Extent", "0 ", size[0] - 1, " 0 ", size[1] - 1, " 0 ", size[2] - 1);
      add("Tags", Escaped(entry.tags.empty() ? "Segmentation.Status:inprogress|" : entry.tags));
      ++segment;
    }
  }
  return lines.empty() ? lines
                       : lines +
      "Segmentation_ContainedRepresentationNames:=Binary labelmap|\n"
      "Segmentation_MasterRepresentation:=Binary labelmap\n"
      "Segmentation_ReferenceImageExtentOffset:=0 0 0\n";
}

}
