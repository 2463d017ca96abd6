#include "Formats/HeaderFields.h"

#include <algorithm>
#include <iterator>

namespace voxelcut
{
namespace
{

bool SayTheSame(const std::string& one, const std::string& other)
{
  std::istringstream a(Lowered(one));
  std::istringstream b(Lowered(other));
  using Words = std::istream_iterator<std::string>;
  return std::equal(Words(a), {}, Words(b), {},
    [](const std::string& first, const std::string& second)
    {
      double x = 0;
      double y = 0;
      return first == second || (ParseNumber(first, x) && ParseNumber(second, y) && x == y);
    });
}

}

HeaderFields::HeaderFields(const std::string& path, const char* separator)
  : path_(path)
  , separator_(separator)
  , file_(OpenForReading(path))
{
}

bool HeaderFields::ReadLine(std::string& line)
{
  constexpr std::size_t MaxLineBytes = std::size_t{ 1 } << 20;
  line.clear();
  for (char letter = 0; letter != '\n' && line.size() < MaxLineBytes && file_.get(letter);)
  {
    line += letter;
  }
  if (line.empty())
  {
    return false;
  }
  headerBytes_ += line.size();
  lineWasEnded_ = line.back() == '\n';
  const bool marked = ++lineNumber_ == 1 && line.rfind("\xef\xbb\xbf", 0) == 0;
  line = Trimmed(line.substr(marked ? 3 : 0));
  return true;
}

void HeaderFields::Add(const std::string& name, const std::string& value)
{
  const auto [entry, isNew] = values_.emplace(Squeezed(name), value);
  if (!isNew && !SayTheSame(entry->second, value))
  {
    Reject(name,
      Message(
        "Line ", lineNumber_, " gives it again as \"", Excerpt(value), "\". Keep one of them."));
  }
}

bool HeaderFields::Has(const std::string& name) const
{
  return values_.count(Squeezed(name)) != 0;
}

const std::string& HeaderFields::Text(const std::string& name) const
{
  if (!Has(name))
  {
    throw FileError(Message("\"", path_, "\" has no \"", name,
      "\" field. Add one, before the line that ends the header."));
  }
  return values_.at(Squeezed(name));
}

std::string HeaderFields::Keyword(const std::string& name) const
{
  return Squeezed(Text(name));
}

std::vector<std::string> HeaderFields::Items(const std::string& name) const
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
  return items;
}

std::vector<std::string> HeaderFields::Items(const std::string& name, std::size_t count) const
{
  std::vector<std::string> items = Items(name);
  if (items.size() != count)
  {
    Reject(name, Message("Give ", count, " items, separated by spaces, not ", items.size(), "."));
  }
  return items;
}

std::int64_t HeaderFields::Integer(const std::string& name, const std::string& item) const
{
  std::int64_t value = 0;
  if (!ParseNumber(item, value))
  {
    Reject(name, Message("Give a whole number in place of \"", Excerpt(item), "\"."));
  }
  return value;
}

double HeaderFields::Real(const std::string& name, const std::string& item) const
{
  double value = 0;
  if (!ParseNumber(item, value))
  {
    Reject(
      name, Message("Give a number, with a decimal point, in place of \"", Excerpt(item), "\"."));
  }
  return value;
}

std::vector<double> HeaderFields::Vector(const std::string& name, const std::string& item) const
{
  std::vector<double> values;
  std::istringstream parts(item);
  for (std::string part; std::getline(parts, part, ',');)
  {
    values.push_back(Real(name, Trimmed(part)));
  }
  return values;
}

double HeaderFields::Unit(const std::string& name, const std::string& unit) const
{
  if (unit.empty() || unit == "?" || IsOneOf(unit, NoLengths))
  {
    return 1;
  }
  const std::optional<double> millimetres = MillimetresPer(unit);
  if (!millimetres)
  {
    Reject(name, "Give lengths in nm, um, mm, cm or m.");
  }
  return *millimetres;
}

void HeaderFields::ReadListOfFiles()
{
  for (std::string line; ReadLine(line);)
  {
    listedFiles_.insert(listedFiles_.end(), line.empty() ? 0 : 1, line);
  }
}

void HeaderFields::Reject(const std::string& name, const std::string& problem) const
{
  throw FileError(
    Message("\"", path_, "\" has \"", name, separator_, Excerpt(Text(name)), "\". ", problem));
}

}
