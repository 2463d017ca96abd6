#include "Formats/Text.h"

#include <utf8proc.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <tuple>

namespace voxelcut
{

std::string Trimmed(const std::string& text)
{
  const std::size_t first = text.find_first_not_of(Spaces);
  return first == std::string::npos ? ""
                                    : text.substr(first, text.find_last_not_of(Spaces) + 1 - first);
}

std::string Printable(const std::string& text)
{
  std::string printable;
  for (std::size_t i = 0; i < text.size();)
  {
    utf8proc_int32_t code = 0;
    const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text[i]),
      static_cast<utf8proc_ssize_t>(text.size() - i), &code);
    printable += bytes < 0 || code == 0xfffe || code == 0xffff ? "?"
      : utf8proc_category(code) == UTF8PROC_CATEGORY_CC        ? " "
                                                               : text.substr(i, bytes);
    i += std::max<utf8proc_ssize_t>(bytes, 1);
  }
  return Trimmed(printable);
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
  // Signs come as UTF-8, as Latin-1, and in Java's escapes.
  const std::pair<const char*, double> units[] = {
    { "\xc2\xb5m \xce\xbcm \xb5m \\u00b5m \\u03bcm micron microns", 1e-3 },
    { "\xc3\x85 \xc3\xa5 \xe2\x84\xab \xc5 \\u00c5 \\u212b a angstrom angstroms", 1e-7 },
    { "in inch inches", 25.4 }, { "thou mil mils", 0.0254 }, { "li", 25.4 / 12 },
    { "pt", 25.4 / 72 }, { "ft foot feet", 304.8 }, { "yd yard yards", 914.4 },
    { "mi mile miles", 1609344 }
  };
  const std::string word = Lowered(unit);
  for (const auto& [spellings, millimetres] : units)
  {
    if (IsOneOf(word, spellings))
    {
      return millimetres;
    }
  }
  const std::tuple<std::string, std::string, double> prefixes[] = { { "y", "yocto", 1e-21 },
    { "z", "zepto", 1e-18 }, { "a", "atto", 1e-15 }, { "f", "femto", 1e-12 }, { "p", "pico", 1e-9 },
    { "n", "nano", 1e-6 }, { "u", "micro", 1e-3 }, { "m", "milli", 1 }, { "c", "centi", 10 },
    { "d", "deci", 100 }, { "", "", 1e3 }, { "da", "deca", 1e4 }, { "h", "hecto", 1e5 },
    { "k", "kilo", 1e6 } };
  for (const auto& [letter, name, millimetres] : prefixes)
  {
    if (word == letter + "m" ||
      (word.rfind(name, 0) == 0 && IsOneOf(word.substr(name.size()), "meter meters metre metres")))
    {
      return millimetres;
    }
  }
  return std::nullopt;
}

std::string UnitName(double millimetres)
{
  for (const char* name : { "nm", "um", "mm", "cm", "dm", "m", "km", "pm", "angstrom", "in", "ft" })
  {
    if (MillimetresPer(name) == millimetres)
    {
      return name;
    }
  }
  return "";
}

}
