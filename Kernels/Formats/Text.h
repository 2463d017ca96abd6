// Words and numbers in headers and file names, read the same way in every locale.
#pragma once

#include <charconv>
#include <optional>
#include <string>

namespace voxelcut
{

constexpr const char* Spaces = " \t\r\n";

std::string Trimmed(const std::string& text);
std::string Lowered(std::string text);

/// Trimmed. Control characters become spaces, and what neither UTF-8 nor XML can hold becomes
/// question marks.
std::string Printable(const std::string& text);

/// In lower case, without spaces, hyphens or underscores.
std::string Squeezed(const std::string& text);

/// Short and printable, for quoting what may be binary data.
std::string Excerpt(const std::string& text);

/// Without regard to case. `ending` is in lower case.
bool EndsWith(const std::string& text, const std::string& ending);
bool EndsWithOneOf(const std::string& text, const std::string& spacedEndings);

/// Whether `word` is one of the space-separated `words`.
bool IsOneOf(const std::string& word, const std::string& words);

/// The shortest text that reads back as `value`.
std::string NumberText(double value);

/// Empty for a word that is no unit of length.
std::optional<double> MillimetresPer(const std::string& unit);

/// Empty unless it is a common unit.
std::string UnitName(double millimetres);

template <class T>
bool ParseNumber(const std::string& item, T& value)
{
  const char* begin = item.data() + (item.size() > 1 && item[0] == '+' ? 1 : 0);
  const char* end = item.data() + item.size();
  const auto [stop, error] = std::from_chars(begin, end, value);
  return error == std::errc() && stop == end;
}

}
