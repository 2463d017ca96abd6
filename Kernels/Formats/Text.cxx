#include "Formats/Text.h"

#include <algorithm>
#include <iterator>
#include <sstream>

namespace voxelcut
{

std::string Trimmed(const std::string& text)
{
  const std::size_t first = text.find_first_not_of(Spaces);
  return first == std::string::npos ? ""
                                    : text.substr(first, text.find_last_not_of(Spaces) + 1 - first);
}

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

std::string Excerpt(const std::string& text)
{
  std::string excerpt = text.substr(0, 80);
  std::replace_if(
    excerpt.begin(), excerpt.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  return excerpt;
}

bool EndsWith(const std::string& text, const std::string& ending)
{
  return text.size() >= ending.size() &&
    Lowered(text.substr(text.size() - ending.size())) == ending;
}

bool EndsWithOneOf(const std::string& text, const std::string& spacedEndings)
{
  std::istringstream endings(spacedEndings);
  return std::any_of(std::istream_iterator<std::string>(endings), {},
    [&](const std::string& ending) { return EndsWith(text, ending); });
}

bool IsOneOf(const std::string& word, const std::string& words)
{
  return word.find(' ') == std::string::npos &&
    (" " + words + " ").find(" " + word + " ") != std::string::npos;
}

std::string NumberText(double value)
{
  char text[32];
  return { text, std::to_chars(text, text + sizeof(text), value).ptr };
}

std::optional<double> MillimetresPer(const std::string& unit)
{
  const std::pair<const char*, double> units[] = {
    { "mm millimeter millimeters millimetre millimetres", 1 },
    { "um \xc2\xb5m \xce\xbcm \xb5m \\u00b5m \\u03bcm micron microns micrometer "
      "micrometers "
      "micrometre micrometres",
      1e-3 },
    { "nm nanometer nanometers nanometre nanometres", 1e-6 },
    { "cm centimeter centimeters centimetre centimetres", 10 },
    { "m meter meters metre metres", 1e3 }, { "in inch inches", 25.4 }
  };
  for (const auto& [spellings, millimetres] : units)
  {
    if (IsOneOf(Lowered(unit), spellings))
    {
      return millimetres;
    }
  }
  return std::nullopt;
}

}
