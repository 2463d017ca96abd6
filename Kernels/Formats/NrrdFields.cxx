#include "Formats/NrrdFields.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <filesystem>
#include <set>
#include <string_view>

namespace voxelcut
{
namespace
{

constexpr std::size_t MaxLineBytes = std::size_t{ 1 } << 20;
constexpr std::string_view ByteOrderMark = "\xef\xbb\xbf";
constexpr const char* Spaces = " \t\r\n";

std::string Trimmed(const std::string& text)
{
  const std::size_t first = text.find_first_not_of(Spaces);
  return first == std::string::npos ? ""
                                    : text.substr(first, text.find_last_not_of(Spaces) + 1 - first);
}

/// Unlike std::tolower, the same in every locale.
std::string Lowered(std::string text)
{
  for (char& letter : text)
  {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return text;
}

std::string Squeezed(const std::string& text)
{
  std::string key = Lowered(text);
  const auto isFiller = [](char c) { return c == ' ' || c == '\t' || c == '-' || c == '_'; };
  key.erase(std::remove_if(key.begin(), key.end(), isFiller), key.end());
  return key;
}

/// Short and printable, for quoting what may be binary data.
std::string Excerpt(const std::string& text)
{
  std::string excerpt = text.substr(0, 80);
  std::replace_if(
    excerpt.begin(), excerpt.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  return excerpt;
}

/// Counts what it reads, and gives up on a line without end.
bool ReadLine(std::istream& file, std::string& line, std::uint64_t& bytes)
{
  line.clear();
  for (char letter = 0; letter != '\n' && line.size() < MaxLineBytes && file.get(letter); ++bytes)
  {
    line += letter;
  }
  return !line.empty();
}

bool IsFieldName(const std::string& key)
{
  static const std::set<std::string> names = { "axismaxs", "axismins", "blocksize", "byteskip",
    "centerings", "content", "datafile", "dimension", "encoding", "endian", "kinds", "labels",
    "lineskip", "max", "measurementframe", "min", "number", "oldmax", "oldmin", "sampleunits",
    "sizes", "space", "spacedimension", "spacedirections", "spaceorigin", "spaceunits", "spacings",
    "thicknesses", "type", "units" };
  return names.count(key) != 0;
}

template <class T>
bool ParseNumber(const std::string& item, T& value)
{
  const char* begin = item.data() + (item.size() > 1 && item[0] == '+' ? 1 : 0);
  const char* end = item.data() + item.size();
  const auto [stop, error] = std::from_chars(begin, end, value);
  return error == std::errc() && stop == end;
}

}

std::ifstream OpenForReading(const std::string& path)
{
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (!error && !std::filesystem::is_regular_file(status))
  {
    throw FileError(Message("\"", path, "\" is not a file. Give a .nrrd, .nhdr or .vti file."));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file)
  {
    throw FileError(
      Message("Cannot open \"", path, "\": ", std::strerror(errno), ". Check the path."));
  }
  return file;
}

NrrdFields::NrrdFields(const std::string& path)
  : path_(path)
{
  std::ifstream file = OpenForReading(path);
  std::string line;
  ReadLine(file, line, headerBytes_);
  line = Trimmed(line.rfind(ByteOrderMark, 0) == 0 ? line.substr(ByteOrderMark.size()) : line);
  if (Lowered(line).rfind("nrrd000", 0) != 0 || line.size() != 8)
  {
    throw FileError(Message("\"", path, "\" starts with \"", Excerpt(line),
      "\" and not with a line such as NRRD0004. Check that it is a NRRD file, saved as ASCII or "
      "UTF-8 with LF or CRLF line ends."));
  }
  for (int number = 2; ReadLine(file, line, headerBytes_); ++number)
  {
    const bool complete = line.back() == '\n';
    line = Trimmed(line);
    // A blank line ends an attached header. A detached one has nothing after it to protect.
    const bool detached = Has("data file") || Lowered(path).rfind(".nhdr") + 5 == path.size();
    if (line.empty() && !detached)
    {
      return;
    }
    if (!complete && !detached && Squeezed(line).rfind("datafile:", 0) != 0)
    {
      break;
    }
    AddLine(line, number);
    if (Has("data file") && Keyword("data file").rfind("list", 0) == 0 &&
      Text("data file").find('.') == std::string::npos)
    {
      Reject("data file", "Lists of data files are not supported. Join them into one file.");
    }
  }
  if (!Has("data file"))
  {
    throw FileError(Message("\"", path,
      "\" has neither data after its header nor a \"data file\" field. It may be truncated: copy "
      "it again."));
  }
}

void NrrdFields::AddLine(const std::string& line, int number)
{
  const std::size_t colon = line.find(':');
  const bool isKeyValuePair = line.find(":=") != std::string::npos;
  if (line.empty() || line[0] == '#' || (isKeyValuePair && line[colon + 1] == '='))
  {
    return;
  }
  std::string key = Squeezed(line.substr(0, colon));
  key = key == "centers" ? "centerings" : key;
  if (colon == std::string::npos || !IsFieldName(key))
  {
    if (isKeyValuePair)
    {
      return;
    }
    throw FileError(Message("Line ", number, " of \"", path_, "\" is \"", Excerpt(line),
      "\", which is no NRRD field. Correct it, or start it with # to make it a comment."));
  }
  const std::string value = Trimmed(line.substr(colon + 1));
  const auto [entry, isNew] = values_.emplace(key, value);
  if (!isNew && entry->second != value)
  {
    Reject(Trimmed(line.substr(0, colon)),
      Message("Line ", number, " gives it again as \"", Excerpt(value), "\". Keep one of them."));
  }
}

bool NrrdFields::Has(const std::string& name) const
{
  return values_.count(Squeezed(name)) != 0;
}

const std::string& NrrdFields::Text(const std::string& name) const
{
  if (!Has(name))
  {
    throw FileError(Message("\"", path_, "\" has no \"", name,
      "\" field. Add one, before the blank line that ends the header."));
  }
  return values_.at(Squeezed(name));
}

std::string NrrdFields::Keyword(const std::string& name) const
{
  return Squeezed(Text(name));
}

std::vector<std::string> NrrdFields::Items(const std::string& name, std::size_t count) const
{
  const std::string text = Lowered(Text(name));
  std::vector<std::string> items;
  for (std::size_t at = text.find_first_not_of(Spaces); at != std::string::npos;)
  {
    const bool enclosed = text[at] == '(' || text[at] == '"';
    const std::size_t end =
      enclosed ? text.find(text[at] == '(' ? ')' : '"', at + 1) : text.find_first_of(Spaces, at);
    if (enclosed && end == std::string::npos)
    {
      Reject(name, "Close its bracket or quote.");
    }
    at += enclosed ? 1 : 0;
    items.push_back(Trimmed(text.substr(at, end - at)));
    at = end == std::string::npos ? end : text.find_first_not_of(Spaces, end + 1);
  }
  if (items.size() != count)
  {
    Reject(name, Message("Give ", count, " items, separated by spaces, not ", items.size(), "."));
  }
  return items;
}

std::int64_t NrrdFields::Integer(const std::string& name, const std::string& item) const
{
  std::int64_t value = 0;
  if (!ParseNumber(item, value))
  {
    Reject(name, Message("Give a whole number in place of \"", Excerpt(item), "\"."));
  }
  return value;
}

double NrrdFields::Real(const std::string& name, const std::string& item) const
{
  double value = 0;
  if (!ParseNumber(item, value))
  {
    Reject(
      name, Message("Give a number, with a decimal point, in place of \"", Excerpt(item), "\"."));
  }
  return value;
}

std::vector<double> NrrdFields::Vector(const std::string& name, const std::string& item) const
{
  std::vector<double> values;
  std::istringstream parts(item);
  for (std::string part; std::getline(parts, part, ',');)
  {
    values.push_back(Real(name, Trimmed(part)));
  }
  return values;
}

void NrrdFields::Reject(const std::string& name, const std::string& problem) const
{
  throw FileError(
    Message("\"", path_, "\" has \"", name, ": ", Excerpt(Text(name)), "\". ", problem));
}

}
