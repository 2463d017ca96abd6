#include "Formats/Tiff/DescriptionValues.h"

#include "Core/Errors.h"
#include "Formats/Text.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace voxelcut
{

DescriptionValues::DescriptionValues(const std::string& text, std::string path)
  : path_(std::move(path))
{
  const std::string bare = Trimmed(text.rfind("\xef\xbb\xbf", 0) == 0 ? text.substr(3) : text);
  if (bare[0] == '<')
  {
    ReadXml(bare);
  }
  else if (bare[0] == '{')
  {
    ReadJson(bare);
  }
  else
  {
    ReadLines(bare);
  }
}

void DescriptionValues::Add(const std::string& name, const std::string& value)
{
  values_.emplace(Lowered(Trimmed(name)), Lowered(Trimmed(value)));
}

void DescriptionValues::ReadLines(const std::string& text)
{
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1)
  {
    end = std::min(text.find_first_of("\r\n", start), text.size());
    const std::string line = text.substr(start, end - start);
    if (const std::size_t mark = line.find('='); mark != std::string::npos)
    {
      Add(line.substr(0, mark), line.substr(mark + 1));
    }
  }
  writer_ = values_.count("imagej") != 0 ? Writer::ImageJ : Writer::Unknown;
}

void DescriptionValues::ReadXml(const std::string& text)
{
  ome_ = ReadOmeXml(text, path_).value_or(OmeImage());
  for (const auto& [name, value] : ome_.attributes)
  {
    Add(name, value);
    writer_ = Writer::Ome;
  }
}

void DescriptionValues::ReadJson(const std::string& text)
{
  // Python writes NaN and Infinity, which JSON lacks, so the values before a fault are kept.
  std::string name;
  using Event = nlohmann::json::parse_event_t;
  const auto take = [&](int depth, Event event, const nlohmann::json& value)
  {
    if (depth == 1 && event == Event::key)
    {
      name = value.get<std::string>();
    }
    else if (depth == 1 && (event == Event::value || event == Event::array_end) && !value.is_null())
    {
      const std::string all = value.is_string() ? value.get<std::string>() : value.dump();
      Add(name, value.is_array() ? all.substr(1, all.size() - 2) : all);
    }
    return depth <= 2;
  };
  const bool isWhole = !nlohmann::json::parse(text, take, false).is_discarded();
  writer_ = values_.count("shape") != 0 ? Writer::Tifffile : Writer::Unknown;
  for (const char* needed : { "shape", "axes", "unit", "spacing" })
  {
    if (!isWhole && Text(needed).empty() && text.find(Message('"', needed, '"')) < text.size() &&
      text.find("\"shape\"") < text.size())
    {
      RejectAsDamaged(Message("its JSON breaks off before \"", needed, "\""));
    }
  }
}

std::string DescriptionValues::Text(const std::string& name) const
{
  const auto found = values_.find(name);
  return found == values_.end() ? "" : found->second;
}

double DescriptionValues::Real(const std::string& name, double fallback) const
{
  const std::string text = Text(name);
  if (!text.empty() && !(ParseNumber(text, fallback) && std::isfinite(fallback)))
  {
    Reject(name, "a number with a decimal point");
  }
  return fallback;
}

int DescriptionValues::Count(const std::string& name, const std::string& text) const
{
  int count = 1;
  if (!text.empty() && !(ParseNumber(text, count) && count >= 1))
  {
    Reject(name, "a count");
  }
  return count;
}

void DescriptionValues::Reject(const std::string& name, const std::string& wanted) const
{
  throw FileError(Message("The description in \"", path_, "\" gives ", name, " as \"",
    Excerpt(Text(name)), "\", which is not ", wanted, ". Save the file again."));
}

void DescriptionValues::RejectAsDamaged(const std::string& reason) const
{
  throw FileError(
    Message("The description in \"", path_, "\" is damaged: ", reason, ". Save the file again."));
}

}
